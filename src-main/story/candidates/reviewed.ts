import { sentencesOf } from '@shared/prose/sentences'
import type { Session, Tx } from '../../store/store'
import { orderOf } from '../manuscript/order'
import { textsInMemory, type ChapterRef } from '../manuscript/texts'
import type { CandidateRow } from './candidates'

// Which candidates' reviews speak for the text that a chapter has now.

/** The chapter's last snapshot, or the draft that became its text. */
export function reviewedCandidate(
  { db }: Session,
  { workId, chapterId }: ChapterRef,
): Promise<CandidateRow | undefined> {
  return db
    .selectFrom('candidates')
    .selectAll()
    .where((eb) => eb.and({ workId, chapterId }))
    .where('source', '<>', 'anchored')
    .where((eb) =>
      eb.or([
        eb('state', 'in', ['merged', 'accepted']),
        eb('source', '=', 'snapshot').and('state', '<>', 'superseded'),
      ]),
    )
    .orderBy('seq', 'desc')
    .limit(1)
    .executeTakeFirst()
}

/** `reviewedCandidate`, and then those of other chapters whose text a split or a merge has brought here since. */
export async function reviewedCandidates(session: Session, ref: ChapterRef): Promise<CandidateRow[]> {
  const own = await reviewedCandidate(session, ref)
  const moved = await session.db
    .selectFrom('movedReviews as m')
    .innerJoin('candidates as c', 'c.id', 'm.candidateId')
    .selectAll('c')
    .where((eb) => eb.and({ 'm.chapterId': ref.chapterId, absorbed: false }))
    .orderBy('c.seq', 'desc')
    .execute()
  return [...(own ? [own] : []), ...moved]
}

/** Whether most of `text` is sentences that `before` has too: an edit of it, and not another text. */
export function isEditOf(before: string, text: string): boolean {
  const sentences = sentencesOf(text)
  const kept = sentences.filter((sentence) => before.includes(sentence))
  return kept.join('').length * 2 >= sentences.join('').length
}

/** Records that some of what these candidates' reviews read is now in another chapter. */
export async function moveReviews(tx: Tx, candidates: readonly CandidateRow[], chapterId: string): Promise<void> {
  const rows = candidates.flatMap(({ workId, id, chapterId: own }) =>
    own === chapterId ? [] : { workId, chapterId, candidateId: id },
  )
  if (rows.length === 0) return
  await tx.db
    .insertInto('movedReviews')
    .values(rows)
    .onConflict((conflict) => conflict.columns(['chapterId', 'candidateId']).doUpdateSet({ absorbed: false }))
    .execute()
}

/** The present texts of the other chapters that splits have left some of a candidate's text in. */
export async function textsSplitOff(session: Session, { id, workId }: CandidateRow): Promise<string[]> {
  const rows = await session.db.selectFrom('movedReviews').select('chapterId').where('candidateId', '=', id).execute()
  const order = await orderOf(session, workId)
  const ids = rows.map(({ chapterId }) => chapterId).filter((chapterId) => order.has(chapterId))
  const texts = await textsInMemory(session, workId, ids)
  return ids.map((chapterId) => texts.get(chapterId) ?? '')
}
