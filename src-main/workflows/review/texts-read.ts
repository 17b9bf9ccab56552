import { groupBy } from '@shared/group-by'
import { tidyText } from '@shared/prose/document'
import { sentencesOf } from '@shared/prose/sentences'
import { reviewerNames, type ReviewerName } from '@shared/reviewers'
import { chainsInForce } from '../../agents/questions'
import { hashOf } from '../../store/ids'
import type { Session } from '../../store/store'
import type { CandidateRow } from '../../story/candidates/candidates'
import { workOf } from '../../story/manuscript/works'
import { reviewers } from './reviewers'

// A review holds only for the text that it read. Whatever calls a text "checked" asks here how much of it was read.

const reviewsOf = ({ db }: Session, candidateId: string) =>
  db
    .selectFrom('reviews')
    .selectAll()
    .where((eb) => eb('candidateId', '=', candidateId).and('agent', 'in', reviewerNames))
    .$narrowType<{ agent: ReviewerName }>()
    .execute()

/** One review by each reviewer from these candidates of one chapter. It has read whatever any of theirs read. */
async function joinedReviews(session: Session, candidates: readonly CandidateRow[]) {
  const all = []
  for (const { id } of candidates) all.push(...(await reviewsOf(session, id)))
  return [...groupBy(all, ({ agent }) => agent).values()].flatMap((own) => {
    const chosen = own.find(({ state }) => state === 'done') ?? own[0]
    return chosen ? { ...chosen, readIds: own.flatMap(({ readIds }) => readIds) } : []
  })
}

/**
 * The reviews of these candidates, held against `text`. A review is `current` if it read that very text, and `unread`
 * lists the sentences that it never saw. One that has not finished has seen none.
 */
export async function reviewsAgainst(session: Session, candidates: readonly CandidateRow[], text: string) {
  const reviews = await joinedReviews(session, candidates)
  const ids = reviews.flatMap(({ readIds }) => readIds).filter((id) => !candidates.some((given) => given.id === id))
  const rows =
    ids.length > 0
      ? await session.db.selectFrom('candidates').select(['id', 'text']).where('id', 'in', ids).execute()
      : []
  const tidy = tidyText(text)
  const texts = new Map([...candidates, ...rows].map((row) => [row.id, tidyText(row.text)]))
  return reviews.map((review) => {
    const read = review.readIds.map((id) => texts.get(id) ?? '')
    if (read.includes(tidy)) return { ...review, current: true, unread: [] }
    const seen = new Set(read.flatMap(sentencesOf))
    return { ...review, current: false, unread: sentencesOf(tidy).filter((sentence) => !seen.has(sentence)) }
  })
}
export type ReviewOfText = Awaited<ReturnType<typeof reviewsAgainst>>[number]

/** Whether a review is done, and still holds for the text that it was held against. */
export const coversText = ({ agent, state, current, unread }: ReviewOfText): boolean =>
  state === 'done' && (reviewers[agent].outdatedBy === 'new sentences' ? unread.length === 0 : current)

export const reviewBy = (reviews: readonly ReviewOfText[], name: ReviewerName): ReviewOfText | undefined =>
  reviews.find(({ agent }) => agent === name)

/** Whether continuity is switched on for the work, and has a model. */
async function hasContinuity(session: Session, workId: string): Promise<boolean> {
  if ((await workOf(session, workId)).skippedReviews.includes('continuity')) return false
  return (await chainsInForce(session, workId))(reviewers.continuity.agent).length > 0
}

/** A chapter's text, and the candidates whose reviews speak for it. */
interface ChapterNow {
  chapterId: string
  text: string
  candidates: readonly CandidateRow[]
}

/**
 * How far a candidate, or its chapter `now`, has been reviewed. It is `unchecked` while it has a sentence that
 * the work's continuity review has read neither in a check nor in a scan.
 */
export async function reviewStatus(session: Session, candidate: CandidateRow, now?: ChapterNow) {
  const { workId } = candidate
  const { chapterId, text, candidates } = now ?? { ...candidate, candidates: [candidate] }
  const reviews = await reviewsAgainst(session, candidates, text)
  const checked = reviews.some((review) => review.agent === 'continuity' && coversText(review))
  if (checked || !(await hasContinuity(session, workId))) return { reviews, unchecked: false }
  const scan = await session.db
    .selectFrom('scans')
    .select('review')
    .where((eb) => eb.and({ chapterId, review: 'continuity', textHash: hashOf(tidyText(text)) }))
    .executeTakeFirst()
  return { reviews, unchecked: !scan }
}
