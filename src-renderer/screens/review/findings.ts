import i18next from 'i18next'
import { useMemo } from 'react'
import type { Finding } from '@shared/contract/review'
import { useRead } from '../../app/queries'
import { useChapter } from '../chapter/open-chapter'

/** A model's finding is named after its reviewer too. */
export function titleOf({ review, kind }: Pick<Finding, 'review' | 'kind'>): string {
  if (review !== 'local')
    return `${i18next.t(`review.by.${review}`)} · ${i18next.t(`review.kindBy.${review}.${kind}`, kind)}`
  const name = i18next.t(`review.kind.${kind}`, kind)
  return name.charAt(0).toUpperCase() + name.slice(1)
}

/** What code finds of these kinds is about the chapter as a whole, and quotes its end only for want of a better place. */
const unplaced = new Set(['length', 'missed', 'hook', 'payoff'])
export const isPlaced = ({ kind, places }: Finding): boolean => places.length === 0 || !unplaced.has(kind)

export const openPlaces = ({ places }: Pick<Finding, 'places'>) => places.filter(({ dismissed }) => !dismissed)

/** What the last check's models found, with the local checks as they stand this moment. What blocks comes first. */
export function useFindings(): Finding[] {
  const { subject, report, draft } = useChapter()
  const live = useRead('review.live', subject, { gcTime: 0 }).data
  // A chapter is short all the while that it is being written.
  const finished = draft ? draft.beat?.done === draft.beat?.of : Boolean(report && !report.outdated)
  return useMemo(() => {
    const stored = report?.findings ?? []
    const isLive = ({ review, kind }: Finding) => live?.some((each) => each.review === review && each.kind === kind)
    const kept = stored.filter((each) => !live || each.review !== 'local' || (each.state === 'fixed' && !isLive(each)))
    const added = (live ?? []).filter(
      ({ review, quote }) =>
        review === 'local' || !stored.some((each) => each.review === review && each.quote === quote),
    )
    return [...kept, ...added]
      .filter(({ kind, places }) => kind !== 'length' || finished || places[0]?.about === 'long')
      .sort((a, b) => Number(b.blocking) - Number(a.blocking))
  }, [report, live, finished])
}
