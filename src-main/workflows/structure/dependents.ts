import type { Session } from '../../store/store'
import type { ChapterOrder } from '../../story/manuscript/order'
import type { MemoryKind, MemoryRow, Row } from '../../story/stamps'
import { keptStanding } from '../../story/standing-cache'

export type Use = Pick<MemoryRow, 'id' | 'chapterId' | 'decisionId'> & { ownerId: string }

/** Each entity or thread that these facts speak of, or the other memory that `read` gives. */
export async function usesAmong(
  facts: (Omit<Use, 'ownerId'> & { entityId: string | null })[],
  read: <Kind extends MemoryKind>(kind: Kind) => Promise<readonly Row<Kind>[]>,
  wanted: (ownerId: string) => boolean = () => true,
): Promise<Use[]> {
  const uses = <User extends Omit<Use, 'ownerId'>>(
    rows: readonly User[],
    ownersOf: (row: User) => (string | null)[],
  ): Use[] => {
    const found: Use[] = []
    for (const row of rows) {
      const { id, chapterId, decisionId } = row
      for (const ownerId of ownersOf(row))
        if (ownerId && wanted(ownerId)) found.push({ id, chapterId, decisionId, ownerId })
    }
    return found
  }
  return [
    ...uses(facts, ({ entityId }) => [entityId]),
    ...uses(await read('aliases'), ({ entityId }) => [entityId]),
    ...uses(await read('merges'), ({ entityId, intoId }) => [entityId, intoId]),
    ...uses(await read('relations'), ({ fromId, toId }) => [fromId, toId]),
    ...uses(await read('events'), ({ entityIds }) => entityIds),
    ...uses(await read('threads'), ({ entityIds, needs }) => [...entityIds, ...needs]),
    ...uses(await read('threadSteps'), ({ threadId }) => [threadId]),
  ]
}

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
  const uses = await usesAmong(
    facts,
    (kind) => keptStanding(session, workId, kind),
    (id) => owners.has(id),
  )
  return uses.filter(({ chapterId }) => order.has(chapterId))
}
