import type { Candidate } from '@shared/contract/drafts'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { dotted } from '../../ui/words'
import { useChapter } from '../chapter/open-chapter'
import { showReports, TrailLink } from '../links/to-reports'
import { describeCost, describeUsage } from '../models/amounts'
import { describeCapWarning, useCapWarning } from '../models/CapNote'

/** What drafting and checking the open chapter would cost: in a word, and in a sentence. */
export function useDraftPrice(enabled = true): { price: string; detail: string } | undefined {
  const { t } = useTranslation()
  const { ref } = useChapter()
  const quote = useRead('spending.quote', { workId: ref.workId, chapterIds: [ref.chapterId] }, { enabled }).data
  const warning = useCapWarning(quote)
  if (!enabled || !quote?.calls) return undefined
  const { cost, refitted } = quote
  return {
    price: dotted(
      t('spending.quote', { cost: describeCost(cost) }),
      warning && describeCapWarning(warning, 'aheadInShort'),
      refitted && t('spending.refitted'),
    ),
    detail: describeUsage(quote),
  }
}

/** What a draft has cost so far, to follow other words unless it stands `alone`. A fallback that wrote it is named. */
export function DraftCost({ draft, alone }: { draft: Candidate; alone?: boolean }) {
  const { t } = useTranslation()
  const { ref } = useChapter()
  const { data } = useRead('spending.ofDraft', { ...ref, candidateId: draft.id })
  const cost = draft.state !== 'streaming' && describeCost(data?.cost)
  const fallback = data?.fellBack && draft.model && t('spending.byFallback', { model: draft.model })
  return (
    <>
      {fallback && ` · ${fallback}`}
      {cost && !alone && ' · '}
      {cost && <TrailLink of={{ candidateId: draft.id }}>{cost}</TrailLink>}
    </>
  )
}

/** What all of a chapter's drafts, checks, help and talk have cost. It leads to them in the ledger. */
export function ChapterCost({ of }: { of: { workId: string; chapterId: string } }) {
  const { t } = useTranslation()
  const cost = describeCost(useRead('ledger.cost', of).data)
  const show = () => showReports({ part: 'runs', filter: { chapterId: of.chapterId } })
  return (
    cost && (
      <button type="button" onClick={show}>
        {t('spending.ofChapter', { cost })}
      </button>
    )
  )
}
