import { reviewers } from '@shared/contract/review'
import { FubiError } from '@shared/errors'
import { tidyText } from '@shared/prose/document'
import { sentencesOf } from '@shared/prose/sentences'
import { jsonOrNull, type Session, type Tx } from '../../store/store'
import { textOf, type ChapterRef } from '../../story/manuscript/texts'
import { createCandidate, moveOthers, type CandidateRow } from '../candidates/candidates'
import { isUndecided } from '../candidates/states'
import { findingsOf, putFindings, stillStands } from './findings'

import { proposalsOf, setProposalState } from '../proposals/proposals'

/** The candidate whose review speaks for the chapter's own text: its last snapshot, or the draft that became it. */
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

export const sameWords = (a: string, b: string): boolean => tidyText(a) === tidyText(b)

/** Whether most of `text` is sentences that `before` has too: an edit of it, and not another text. */
function isEditOf(before: string, text: string): boolean {
  const sentences = sentencesOf(text)
  const kept = sentences.filter((sentence) => before.includes(sentence))
  return kept.join('').length * 2 >= sentences.join('').length
}

/** Hands on to a snapshot what was found and proposed for the text before, as far as its quotes are still there. */
async function carryOver(tx: Tx, from: CandidateRow, to: CandidateRow): Promise<void> {
  const findings = await findingsOf(tx, from.id)
  for (const review of reviewers) {
    const standing = findings.filter((finding) => finding.review === review && stillStands(finding, to.text))
    if (standing.length > 0) await putFindings(tx, to, review, standing)
  }
  const mended = findings
    .filter((finding) => finding.state === 'open' && !stillStands(finding, to.text))
    .map(({ id }) => id)
  if (mended.length > 0) await tx.db.updateTable('findings').set({ state: 'fixed' }).where('id', 'in', mended).execute()

  const edited = isEditOf(from.text, to.text)
  const pending = (await proposalsOf(tx, from.id)).filter(
    ({ state, chapterId }) => state === 'pending' && chapterId === to.chapterId,
  )
  const gone = pending.filter(({ quote }) => (quote === null ? !edited : !to.text.includes(quote)))
  await setProposalState(tx, gone, 'expired')
  await tx.db
    .updateTable('proposals')
    .set({ candidateId: to.id })
    .where((eb) => eb.and({ candidateId: from.id, chapterId: to.chapterId, state: 'pending' }))
    .execute()

  if (!edited) return
  const reviews = await tx.db
    .selectFrom('reviews')
    .select(['workId', 'agent', 'state', 'readIds', 'memoryHash', 'summary', 'failure'])
    .where('candidateId', '=', from.id)
    .execute()
  const rows = reviews.map(({ summary, failure, ...review }) => ({
    ...review,
    candidateId: to.id,
    summary: jsonOrNull(summary),
    failure: jsonOrNull(failure),
  }))
  if (rows.length > 0) await tx.db.insertInto('reviews').values(rows).execute()
}

/** The undecided snapshot of the chapter's text as it is now, made if there is none. */
export async function snapshotOf(tx: Tx, ref: ChapterRef): Promise<CandidateRow> {
  const text = await textOf(tx, ref)
  if (!text.plain) throw new FubiError('chapter_empty', 'This chapter has no text yet.')
  const last = await reviewedCandidate(tx, ref)
  if (last && isUndecided(last.state) && last.baseHash === text.hash) return last

  const snapshot = await createCandidate(tx, 'snapshot', text)
  if (last) await carryOver(tx, last, snapshot)
  await moveOthers(tx, snapshot, 'superseded', 'snapshot')

  return snapshot
}
