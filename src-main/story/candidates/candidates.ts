import { sql, type Insertable, type Selectable } from 'kysely'
import type { Candidate, CandidateState } from '@shared/contract/drafts'
import type { Route } from '@shared/contract/providers'
import { found, FubiError, misuse, toFailure, type Failure } from '@shared/errors'
import { interruption, stoppedByAuthor } from '../../store/activities'
import { newId } from '../../store/ids'
import type { Tables } from '../../store/schema'
import { jsonOrNull, type Session, type Tx } from '../../store/store'
import type { ChapterOrder } from '../manuscript/order'
import type { ChapterRef, StoredText } from '../manuscript/texts'
import type { Steering } from './columns'
import { closeExpansion } from './parts'
import { canMove, isUndecided, statesLeadingTo } from './states'

export { docOfDraft } from './parts'

export type CandidateRow = Selectable<Tables['candidates']>

export interface CandidateRef extends ChapterRef {
  candidateId: string
}

export async function candidateOf(
  { db }: Session,
  { workId, chapterId, candidateId }: CandidateRef,
): Promise<CandidateRow> {
  const row = await db
    .selectFrom('candidates')
    .selectAll()
    .where((eb) => eb.and({ id: candidateId, workId, chapterId }))
    .executeTakeFirst()
  if (row?.purpose === 'evaluation')
    throw new FubiError('only_for_evaluation', 'This draft was made for an evaluation, and cannot become text.')
  return found(row, 'draft')
}

export function presentCandidate(row: CandidateRow, order: ChapterOrder): Candidate {
  const { id, chapterId, source, state, text, failure, model, createdAt } = row
  const position = order.positionOf(chapterId)
  const { beat, expands, kept } = row.steering ?? {}
  const how = { ...(beat && { beat }), ...(expands && { expands }), ...(kept && { kept }) }
  const undecided = isUndecided(state)
  return { id, chapterId, position, source, state, undecided, text, failure, model, ...how, createdAt }
}

/** A model's candidate starts as a stream; a snapshot is the text that it is bound to. */
export async function createCandidate(
  tx: Tx,
  source: CandidateRow['source'],
  base: StoredText,
  more: Partial<Insertable<Tables['candidates']>> = {},
): Promise<CandidateRow> {
  const { workId, chapterId, hash: baseHash } = base
  const start =
    source === 'snapshot' ? { state: 'draft' as const, text: base.plain } : { state: 'streaming' as const, text: '' }
  return tx.db
    .insertInto('candidates')
    .values({ id: newId('candidate'), workId, chapterId, source, baseHash, ...start, ...more })
    .returningAll()
    .executeTakeFirstOrThrow()
}

export function assertIsDraft({ text, source, state }: CandidateRow): void {
  if (source !== 'model') throw misuse('That is not a draft of the whole chapter.')
  if (state === 'streaming') throw refusalIn(state)
  if (!text.trim()) throw new FubiError('chapter_empty', 'This draft has no text.')
}

export function refusalIn(state: CandidateState): FubiError {
  if (state === 'streaming' || state === 'checking') return new FubiError('busy', `This draft is still ${state}.`)
  if (state === 'incomplete') {
    return new FubiError('draft_incomplete', 'This draft is unfinished. Continue it, or keep it as it is, first.')
  }
  return new FubiError('already_decided', `That cannot be done to a draft that is ${state}.`)
}

/** Every change of state goes through here, and so through the table. */
export async function move(
  tx: Tx,
  candidate: CandidateRow,
  to: CandidateState,
  failure: Failure | null = candidate.failure,
): Promise<CandidateRow> {
  if (to === 'checking' && candidate.source === 'anchored')
    throw misuse('A suggestion for a passage is taken or discarded, and never checked.')
  if (!canMove(candidate.state, to)) throw refusalIn(candidate.state)
  const moved = await tx.db
    .updateTable('candidates')
    .set({ state: to, failure: jsonOrNull(failure) })
    .where('id', '=', candidate.id)
    .where('state', '=', candidate.state)
    .returningAll()
    .executeTakeFirstOrThrow()
  return moved
}

/** Moves on each of the chapter's other candidates that may go to `to`. Those for a passage wait on. */
export async function moveOthers(
  tx: Tx,
  { id, chapterId }: CandidateRow,
  to: 'superseded' | 'archived',
  source?: CandidateRow['source'],
): Promise<void> {
  await tx.db
    .updateTable('candidates')
    .set({ state: to })
    .where((eb) => eb.and({ chapterId, source }))
    .where('id', '<>', id)
    .where('source', '<>', 'anchored')
    .where('state', 'in', statesLeadingTo(to))
    .execute()
}

/** The model that wrote it. */
export const routeOf = ({ providerId, model }: CandidateRow): Route | undefined =>
  providerId && model ? { providerId, model } : undefined

/** What a draft's own calls have written after the text that it started with. */
export const ownText = ({ text, steering }: CandidateRow): string => text.slice(steering?.kept).trim()

export async function steer(tx: Tx, row: CandidateRow, more: Steering): Promise<CandidateRow> {
  const steering = { ...row.steering, ...more }
  await tx.db
    .updateTable('candidates')
    .set({ steering: JSON.stringify(steering) })
    .where('id', '=', row.id)
    .execute()
  return { ...row, steering }
}

export function assertTargetUnchanged(candidate: CandidateRow, current: StoredText): void {
  if (candidate.steering?.replaces === current.hash) return
  // An empty chapter has nothing to lose to a draft.
  if (candidate.baseHash === current.hash || (candidate.source === 'model' && !current.plain)) return
  throw new FubiError('target_changed', "The chapter's text has changed since this draft was made. Both are kept.")
}

/** Makes a candidate whose check was cut short a draft again, with the reviews that had come in. */
export async function abandonCheck(tx: Tx, candidate: CandidateRow): Promise<CandidateRow> {
  await tx.db.deleteFrom('reviews').where('candidateId', '=', candidate.id).where('state', '=', 'running').execute()
  return move(tx, candidate, 'draft')
}

const daysToDecide = 7

/** Whether a candidate is one for a passage that has waited too long. */
export const overdue = sql<boolean>`source = 'anchored' AND state IN ('incomplete', 'draft')
  AND created_at < now() - make_interval(days => ${daysToDecide})`

export async function expireOverdue(tx: Tx, filter: { workId?: string } = {}): Promise<void> {
  const rows = await tx.db
    .selectFrom('candidates')
    .selectAll()
    .where(overdue)
    .where((eb) => eb.and(filter))
    .execute()
  for (const row of rows) await move(tx, row, 'expired')
}

const underWay = ({ db }: Session) =>
  db.selectFrom('candidates').selectAll().where('state', 'in', ['streaming', 'checking'])

/** A stream keeps what it had stored, and a check can be run again. */
async function breakOff(tx: Tx, rows: readonly CandidateRow[], cause: FubiError): Promise<void> {
  for (const row of rows) {
    if (row.state === 'checking') await abandonCheck(tx, row)
    else await closeExpansion(tx, row).then(() => move(tx, row, 'incomplete', toFailure(cause)))
  }
}

/** At the start, which may follow a crash. */
export async function recoverCandidates(tx: Tx): Promise<void> {
  await expireOverdue(tx)
  await breakOff(tx, await underWay(tx).execute(), interruption())
}

/** For a chapter in which nothing runs: frees the drafts whose end could not be stored, as on a full disk. */
export async function releaseDrafts(tx: Tx, { workId, chapterId }: ChapterRef): Promise<void> {
  const drafts = underWay(tx).where((eb) => eb.and({ workId, chapterId, purpose: 'production' }))
  await breakOff(tx, await drafts.where('source', '<>', 'anchored').execute(), stoppedByAuthor())
}
