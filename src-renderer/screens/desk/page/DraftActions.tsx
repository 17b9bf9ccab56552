import type { Candidate } from '@shared/contract/drafts'
import { useAction } from '../../../app/actions'
import { call } from '../../../app/bridge'
import { announce } from '../../../app/undo'
import { useTranslation } from '../../../i18n'
import { Button } from '../../../ui/Button'
import { draftName, lengthOfText } from '../../chapter/draft-words'
import { showPanel, useChapter } from '../../chapter/open-chapter'
import { DraftCost } from '../../drafting/Costs'
import { useDrafting, useDraftingForms } from '../../drafting/drafting-state'
import { DraftMenu } from '../../drafting/DraftMenu'
import { useDraftText } from '../../drafting/streams'
import { CheckAndAccept, UnderWay, Verdict } from '../../review/CheckAndAccept'

function Choices({ draft }: { draft: Candidate }) {
  const { t } = useTranslation()
  const { chapter, ref, drafts, report, take } = useChapter()
  const { writeBeat, retry, goOn } = useDrafting()
  const [busy, run] = useAction()
  const { id: draftId, text, beat } = draft
  const target = { ...ref, candidateId: draftId }

  if (drafts.some(({ state }) => state === 'streaming')) return <UnderWay label={t('draft.writing')} />
  if (draft.state === 'checking') return <CheckAndAccept canAccept />

  async function discard(): Promise<void> {
    await call('drafts.discard', target)
    if (text) announce(t('draft.discarded'), { action: { label: t('panel.history'), run: () => showPanel('history') } })
  }
  const button = (label: string, action: () => unknown, kind?: 'primary' | 'quiet') => (
    <Button kind={kind} disabled={busy} onClick={() => run(action)}>
      {label}
    </Button>
  )
  const discardButton = button(t('draft.discard'), discard, 'quiet')
  if (draft.state === 'incomplete') {
    const wrote = text.slice(draft.kept).trim() !== ''
    return (
      <>
        {discardButton}
        {button(t('draft.again'), () => retry(draftId), wrote ? undefined : 'primary')}
        {(beat ? wrote : text) && button(t('draft.keep'), () => call('drafts.keep', target))}
        {wrote && !draft.expands && button(t('draft.continue'), () => goOn(draft), 'primary')}
      </>
    )
  }

  async function replace(): Promise<void> {
    if (report?.outdated) await call('drafts.rebind', target)
    await take('replace')
  }
  const overText = chapter.status !== 'planned'
  const midway = beat && beat.done < beat.of
  const noteOnBeat = (again: boolean) => () =>
    useDraftingForms.setState({ noteTarget: { draftId, for: 'beat', again } })
  const redraft = () => useDraftingForms.setState({ noteTarget: { draftId, for: 'redraft', keep: 0 } })
  return (
    <>
      <DraftMenu
        first={[
          midway
            ? [t('drafting.nextWithNote'), noteOnBeat(false)]
            : beat && [t('drafting.beatAgain'), noteOnBeat(true)],
        ]}
      />
      {discardButton}
      {midway ? button(t('drafting.beatAgain'), noteOnBeat(true)) : button(t('draft.redraft'), redraft)}
      {button(t(overText ? 'draft.replace' : 'draft.take'), replace)}
      {overText && button(t('draft.append'), () => take('append'))}
      {midway && button(t('drafting.nextBeat'), () => writeBeat({ candidateId: draftId }), 'primary')}
      {!midway && <CheckAndAccept canAccept />}
    </>
  )
}

export function DraftActions({ draft }: { draft: Candidate }) {
  const { t } = useTranslation()
  const { work, drafts, report } = useChapter()
  const text = useDraftText(draft)

  return (
    <>
      <div className="summary">
        <strong>{draftName(drafts, draft.id)}</strong>
        <Verdict />
        <span className="muted one-line" title={draft.model ?? ''}>
          {lengthOfText(text, work.language)}
          {draft.beat && ` · ${t('drafting.beatsDone', draft.beat)}`}
          <DraftCost draft={draft} />
          {draft.state === 'incomplete' && ` · ${t('draft.state.incomplete')}`}
          {report?.outdated && ` · ${t('draft.outdated')}`}
        </span>
      </div>
      <div className="row wrap">
        <Choices draft={draft} />
      </div>
    </>
  )
}
