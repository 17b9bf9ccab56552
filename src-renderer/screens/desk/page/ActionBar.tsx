import { ArrowRight, Sparkles, WandSparkles } from 'lucide-react'
import { useState } from 'react'
import type { Proposal } from '@shared/contract/proposals'
import { chapterHeading } from '@shared/prose/headings'
import { act, useAction } from '../../../app/actions'
import { call } from '../../../app/bridge'
import { goTo } from '../../../app/navigation'
import { useTranslation } from '../../../i18n'
import { Button, IconButton } from '../../../ui/Button'
import { CopyButton } from '../../../ui/CopyButton'
import { Length } from '../../chapter/labels'
import { useChapter } from '../../chapter/open-chapter'
import { useOpenHelp } from '../../drafting/CaretHelp'
import { useDraftPrice } from '../../drafting/Costs'
import { useDrafting, useDraftingForms, useWithModel } from '../../drafting/drafting-state'
import { DraftMenu } from '../../drafting/DraftMenu'
import { NoteForm } from '../../drafting/NoteForm'
import { addChapter, setPublished } from '../../editing/binder/actions'
import { CheckAndAccept, Verdict } from '../../review/CheckAndAccept'
import { DraftActions } from './DraftActions'

const isPending = ({ state }: Proposal) => state === 'pending'

function TextActions() {
  const { t } = useTranslation()
  const { work, chapters, chapter, ref, report, drafts, hasModel } = useChapter()
  const { write } = useDrafting()
  const withModel = useWithModel()
  const openHelp = useOpenHelp()
  const [turning, run] = useAction()
  const empty = chapter.status === 'planned'
  const locked = chapter.status === 'published'
  const accepted = locked || chapter.status === 'accepted'
  // A check of a published chapter may find things to remember, and accepting it again does that.
  const proposes = report?.state !== 'accepted' && !report?.outdated && report?.proposals.some(isPending)
  const finished = accepted && (locked ? !proposes : !report || (report.state === 'accepted' && !report.outdated))
  const drafting = drafts.some(({ state }) => state === 'streaming')

  const [pointing, setPointing] = useState(false)
  const quote = useDraftPrice(empty || pointing)

  const toCopy = async () => `${chapterHeading(work, chapter)}\n\n${(await call('chapters.text', ref)).plain}`
  async function turnPage(): Promise<void> {
    const next = chapters[chapter.position]
    if (next) goTo({ workId: work.id, chapterId: next.id })
    else await addChapter(work.id)
  }

  return (
    <>
      <div className="summary">
        <strong>{t(accepted && !finished && !locked ? 'desk.changedSince' : `desk.status.${chapter.status}`)}</strong>
        {finished && report?.unchecked && <span className="alert">{t('review.unchecked')}</span>}
        <Verdict />
        <span className="muted one-line" title={quote?.detail}>
          {empty ? (quote?.price ?? t(hasModel ? 'desk.emptyHint' : 'desk.byHandHint')) : <Length chapter={chapter} />}
        </span>
      </div>
      <div className="row wrap">
        {!drafting && !locked && (
          <DraftMenu first={[finished && [t('draft.writeAnother'), withModel(() => write())]]} />
        )}
        {!empty && !locked && <IconButton icon={WandSparkles} label={t('caret.open')} onClick={openHelp} />}
        {report?.state !== 'checking' && !finished && !locked && (
          <Button
            kind={!empty ? 'quiet' : hasModel ? 'primary' : 'plain'}
            icon={Sparkles}
            disabled={drafting}
            title={quote && `${quote.price}\n${quote.detail}`}
            onPointerEnter={() => setPointing(true)}
            onPointerLeave={() => setPointing(false)}
            onClick={quote ? () => write() : withModel(() => write())}
          >
            {t(empty ? 'draft.write' : 'draft.writeAnother')}
          </Button>
        )}
        {!empty && <CopyButton kind={finished ? 'plain' : 'quiet'} label={t('desk.copy')} text={toCopy} />}
        {finished && !locked && (
          <Button kind="quiet" onClick={() => act(() => setPublished(work.id, [chapter.id], 'published'))}>
            {t('serial.publishOne')}
          </Button>
        )}
        {!empty && <CheckAndAccept canAccept={!finished} />}
        {finished && (
          <Button kind="primary" icon={ArrowRight} disabled={turning} onClick={() => run(turnPage)}>
            {t('desk.next')}
          </Button>
        )}
      </div>
    </>
  )
}

/** The bar that floats over the page's foot, with the next steps for the text or the draft. */
export function ActionBar() {
  const { t } = useTranslation()
  const { ref, draft } = useChapter()
  const noteTarget = useDraftingForms((forms) => forms.noteTarget)
  const isOpen =
    noteTarget?.for === 'chapter' ? noteTarget.chapterId === ref.chapterId : noteTarget?.draftId === draft?.id
  return (
    <section className="action-bar" aria-label={t('desk.actions')}>
      {noteTarget && isOpen ? (
        <NoteForm noteTarget={noteTarget} />
      ) : draft ? (
        <DraftActions key={draft.id} draft={draft} />
      ) : (
        <TextActions />
      )}
    </section>
  )
}
