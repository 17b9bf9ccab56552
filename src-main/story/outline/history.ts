import { sql } from 'kysely'
import type { PlanTarget, PlanVersion } from '@shared/contract/plans'
import type { Session } from '../../store/store'
import { assertTarget, versionsOf } from './versions'

export async function planHistory(session: Session, target: PlanTarget): Promise<PlanVersion[]> {
  const { workId, part, chapterId = null, volumeId } = target
  await assertTarget(session, target)
  const rows = await versionsOf(session, target).execute()
  const confirmed = rows.map((version, at): PlanVersion => {
    return { ...version, state: at > 0 ? 'replaced' : 'current', byModel: version.decisionId !== null }
  })
  const offered = await session.db
    .selectFrom('proposals as s')
    .innerJoin('proposalBatches as b', 'b.id', 's.batchId')
    .select(['s.id', 's.state', 's.decisionId', 'b.createdAt', sql<string>`change ->> 'text'`.as('text')])
    .where((eb) => eb.and({ 's.workId': workId, chapterId, chapterOffset: 0, ...(volumeId && { volumeId }) }))
    .where(sql`change ->> 'part'`, '=', part)
    .where('s.batchId', 'is not', null)
    .where('state', '<>', 'confirmed')
    .execute()
  const others = offered.map(({ state, ...version }): PlanVersion => {
    return { ...version, state: state === 'pending' ? 'proposed' : 'declined', byModel: true }
  })
  return [...confirmed, ...others].sort((a, b) => b.createdAt.localeCompare(a.createdAt))
}
