import type { Finding } from '@shared/contract/review'
import { sameQuote } from '@shared/prose/quotes'
import { newId } from '../../store/ids'
import { jsonOrNull, type Session, type Tx } from '../../store/store'
import { move, type CandidateRow } from '../candidates/candidates'

export type NewFinding = Omit<Finding, 'id' | 'state' | 'review'>

export const findingsOf = ({ db }: Session, candidateId: string) =>
  db.selectFrom('findings').selectAll().where('candidateId', '=', candidateId).orderBy('id').execute()

/** Whether the text still has what the finding objects to. A fix may hold its own quote, as when it adds a clause. */
export function stillStands({ quote, fix }: Pick<Finding, 'quote' | 'fix'>, text: string): boolean {
  return text.includes(quote) && !(fix && fix !== quote && fix.includes(quote) && text.includes(fix))
}

/** Replaces one review's findings on a candidate. What the author has dismissed in this chapter stays dismissed. */
export async function putFindings(
  tx: Tx,
  { id: candidateId, workId, chapterId }: CandidateRow,
  review: Finding['review'],
  findings: readonly NewFinding[],
): Promise<void> {
  const dismissed = await tx.db
    .selectFrom('findings as f')
    .innerJoin('candidates as c', 'c.id', 'f.candidateId')
    .select(['f.quote', 'f.reason'])
    .where((eb) => eb.and({ 'c.chapterId': chapterId, 'f.review': review, 'f.state': 'dismissed' }))
    .execute()
  await tx.db
    .deleteFrom('findings')
    .where((eb) => eb.and({ candidateId, review }))
    .execute()

  const rows = findings.map(({ kind, blocking, quote, message, fix, against }) => {
    const earlier = dismissed.find((each) => sameQuote(each.quote, quote))
    const ruling = earlier && { state: 'dismissed' as const, reason: earlier.reason }
    const finding = { review, kind, blocking, quote, message, fix, against: jsonOrNull(against) }
    return { id: newId('finding'), workId, candidateId, ...finding, ...ruling }
  })
  if (rows.length > 0) await tx.db.insertInto('findings').values(rows).execute()
  tx.changed('review', chapterId)
}

export async function openBlockers(session: Session, candidateId: string) {
  return (await findingsOf(session, candidateId)).filter(({ blocking, state }) => blocking && state === 'open')
}

/** Makes a checked candidate `rejected` while a blocking finding is open, and `passed` when none is. */
export async function settle(tx: Tx, candidate: CandidateRow): Promise<CandidateRow> {
  const verdict = (await openBlockers(tx, candidate.id)).length > 0 ? 'rejected' : 'passed'
  return candidate.state === verdict ? candidate : move(tx, candidate, verdict)
}
