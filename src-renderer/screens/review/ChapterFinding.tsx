import type { Finding, Place } from '@shared/contract/review'
import { toFailure } from '@shared/errors'
import { useAction } from '../../app/actions'
import { call } from '../../app/bridge'
import { saveAll } from '../../app/saving'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { useLinkedCard, useReveal } from '../chapter/linking'
import { useChapter } from '../chapter/open-chapter'
import { FindingCard } from './FindingCard'
import { isPlaced } from './findings'
import { MakeCanon } from './MakeCanon'

/** Gives the function that makes a fix in the editor, and stores it. */
function useFix() {
  const { ref, manuscript } = useChapter()
  return async (finding: Finding, place?: Place): Promise<void> => {
    const { quote, fix } = place ?? finding
    if (!place && fix) {
      const { candidateId, ...fitted } = await call('review.takeFix', { ...ref, findingId: finding.id })
      manuscript.replace(fitted.quote, fitted.fix, { kind: 'generated', candidateId })
    } else if (fix !== null) manuscript.replace(quote, fix, null)
    await saveAll()
  }
}

/** An earlier correction may have made this one already. */
function unlessMade(error: unknown): void {
  if (toFailure(error).code !== 'passage_changed') throw error
}

/** Takes all of the proofreader's corrections at once, where there are several. */
export function FixTypos({ open }: { open: readonly Finding[] }) {
  const { t } = useTranslation()
  const { take } = useChapter()
  const applyFix = useFix()
  const [busy, run] = useAction()
  const typos = open.filter(({ kind, fix }) => kind === 'typo' && fix)
  async function fixAll(): Promise<void> {
    await take('replace')
    for (const typo of typos) await applyFix(typo).catch(unlessMade)
  }
  return (
    typos.length > 1 && (
      <Button disabled={busy} onClick={() => run(fixAll)}>
        {t('review.fixTypos', { count: typos.length })}
      </Button>
    )
  )
}

/** Applies a fix in the editor, or selects the quote there. A draft cannot be edited, so it is taken in first. */
function Mend({ finding, place }: { finding: Finding; place?: Place }) {
  const { t } = useTranslation()
  const { manuscript, take } = useChapter()
  const applyFix = useFix()
  const [busy, run] = useAction()
  const { quote, fix } = place ?? finding

  const mend = () => take('replace').then(() => applyFix(finding, place))
  const edit = () => take('replace').then(() => requestAnimationFrame(() => manuscript.select(quote)))
  return (
    <>
      {fix !== null && (
        <Button kind="primary" disabled={busy} onClick={() => run(mend)}>
          {t(fix ? 'review.applyFix' : 'review.cut')}
        </Button>
      )}
      <Button disabled={busy} onClick={() => run(edit)}>
        {t('review.edit')}
      </Button>
    </>
  )
}

/** Has paragraphs rewritten: the one that a model objects to, or else those that the counts mark. */
function Rework({ finding }: { finding?: Finding }) {
  const { t } = useTranslation()
  const { ref, take } = useChapter()
  const [busy, run] = useAction()
  const ask = (): Promise<unknown> =>
    finding
      ? call('help.ask', { ...ref, passage: { quote: finding.quote }, action: 'rewrite', instruction: finding.message })
      : call('style.rework', ref)
  const rework = () => take('replace').then(ask)
  return (
    <Button kind="primary" disabled={busy} onClick={() => run(rework)}>
      {t(finding ? 'caret.action.rewrite' : 'review.rework')}
    </Button>
  )
}

/** A finding's card beside the open chapter, where it is linked to the text and can change it. */
export function ChapterFinding({ finding }: { finding: Finding }) {
  const { subject, chapter, hasModel } = useChapter()
  const link = useLinkedCard(finding.id)
  const reveal = useReveal()
  const editable = isPlaced(finding) && chapter.status !== 'published'
  return (
    <FindingCard
      finding={finding}
      subject={subject}
      link={link}
      onQuote={reveal}
      actions={(place) => (
        <>
          {editable && !place && finding.kind === 'drift' && <Rework finding={finding} />}
          {editable && <Mend finding={finding} place={place} />}
          {finding.review === 'continuity' && finding.against && <MakeCanon finding={finding} />}
        </>
      )}
      actionForAll={editable && hasModel && finding.review === 'local' && finding.kind === 'drift' && <Rework />}
    />
  )
}
