import type { Session } from '../../store/store'
import type { ChapterOrder } from '../../story/manuscript/order'
import { standing, type MemoryRow } from '../../story/stamps'

export type Use = Pick<MemoryRow, 'id' | 'chapterId' | 'decisionId'> & { ownerId: string }

/** The standing memory, outside the trash, that speaks of these entities or threads. */
export async function usesOf(
  session: Session,
  workId: string,
  order: ChapterOrder,
  ownerIds: readonly string[],
): Promise<Use[]> {
  if (ownerIds.length === 0) return []
  const facts = await session.db
    .selectFrom('facts')
    .select(['id', 'chapterId', 'decisionId', 'entityId'])
    .where((eb) => eb('entityId', '=', eb.fn.any(eb.val(ownerIds))))
    .where('retractedAt', 'is', null)
    .execute()
  const owners = new Set(ownerIds)
  const uses = <Row extends Omit<Use, 'ownerId'>>(rows: Row[], ownersOf: (row: Row) => (string | null)[]): Use[] =>
    rows.flatMap((row) =>
      ownersOf(row).flatMap((ownerId) =>
        ownerId && owners.has(ownerId) && order.has(row.chapterId) ? { ...row, ownerId } : [],
      ),
    )
  return [
    ...uses(facts, ({ entityId }) => [entityId]),
    ...uses(await standing(session, workId, 'aliases'), ({ entityId }) => [entityId]),
    ...uses(await standing(session, workId, 'merges'), ({ entityId, intoId }) => [entityId, intoId]),
    ...uses(await standing(session, workId, 'relations'), ({ fromId, toId }) => [fromId, toId]),
    ...uses(await standing(session, workId, 'events'), ({ entityIds }) => entityIds),
    ...uses(await standing(session, workId, 'threads'), ({ entityIds, needs }) => [...entityIds, ...needs]),
    ...uses(await standing(session, workId, 'threadSteps'), ({ threadId }) => [threadId]),
  ]
}
