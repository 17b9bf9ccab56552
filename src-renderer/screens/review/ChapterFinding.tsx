import type { Finding, Place } from '@shared/contract/review'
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

/** Gives the function that makes these fixes in the editor. */
function useFixes() {
  const { ref, manuscript, take } = useChapter()
  return async (chosen: readonly { finding: Finding; place?: Place }[]): Promise<void> => {
    await take('replace')
    for (const { finding, place } of chosen) {
      const { quote, fix } = place ?? finding
      const taken = !place && fix ? await call('review.takeFix', { ...ref, findingId: finding.id }) : null
      if (fix !== null) manuscript.replace(quote, fix, taken && { kind: 'generated', ...taken })
    }
    await saveAll()
  }
}

/** Takes all of the proofreader's corrections at once, where there are several. */
export function FixTypos({ open }: { open: readonly Finding[] }) {
  const { t } = useTranslation()
  const applyFixes = useFixes()
  const [busy, run] = useAction()
  const typos = open.flatMap((finding) => (finding.kind === 'typo' && finding.fix ? { finding } : []))
  return (
    typos.length > 1 && (
      <Button disabled={busy} onClick={() => run(() => applyFixes(typos))}>
        {t('review.fixTypos', { count: typos.length })}
      </Button>
    )
  )
}

/** Applies a fix in the editor, or selects the quote there. A draft cannot be edited, so it is taken in first. */
function Mend({ finding, place }: { finding: Finding; place?: Place }) {
  const { t } = useTranslation()
  const { manuscript, take } = useChapter()
  const applyFixes = useFixes()
  const [busy, run] = useAction()
  const { quote, fix } = place ?? finding

  const edit = () => take('replace').then(() => requestAnimationFrame(() => manuscript.select(quote)))
  return (
    <>
      {fix !== null && (
        <Button kind="primary" disabled={busy} onClick={() => run(() => applyFixes([{ finding, place }]))}>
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
