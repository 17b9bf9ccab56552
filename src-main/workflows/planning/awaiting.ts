import type { Output } from '@shared/contract'
import type { Session } from '../../store/store'
import { waitingCounts } from '../proposals/batches'

/** For each work: drafts that are undecided, memory that waits in the inbox, and suggestions. The trash is left out. */
export async function awaiting(session: Session): Promise<Output<'library.awaiting'>> {
  const { db } = session
  const count = db.fn.countAll<number>().as('count')
  const drafts = await db
    .selectFrom('candidates as c')
    .innerJoin('chapters as h', 'h.id', 'c.chapterId')
    .select(['c.workId', count])
    .where((eb) => eb.and({ 'c.source': 'model', 'c.purpose': 'production', 'h.trashed': null }))
    .where('c.state', 'in', ['incomplete', 'draft', 'passed', 'rejected'])
    .groupBy('c.workId')
    .execute()
  const proposals = await db
    .selectFrom('proposals as p')
    .leftJoin('candidates as c', 'c.id', 'p.candidateId')
    .innerJoin('chapters as h', 'h.id', 'p.chapterId')
    .select(['p.workId', count])
    .where((eb) => eb.and({ 'p.state': 'pending', 'p.batchId': null, 'h.trashed': null }))
    .where((eb) => eb('c.id', 'is', null).or('c.state', 'in', ['accepted', 'archived']))
    .groupBy('p.workId')
    .execute()
  const suggestions = await waitingCounts(session).execute()

  const works: Output<'library.awaiting'> = {}
  for (const [key, rows] of Object.entries({ drafts, proposals, suggestions }))
    for (const { workId, count } of rows)
      works[workId] = { drafts: 0, proposals: 0, suggestions: 0, ...works[workId], [key]: count }
  return works
}
