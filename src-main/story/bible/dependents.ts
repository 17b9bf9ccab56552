import type { Session } from '../../store/store'
import { mentionsOf } from '../kinds/entities/mentions'
import { rosterAfter } from '../kinds/entities/roster'
import type { ChapterOrder } from '../manuscript/order'
import type { MemoryKind, MemoryRow, Row } from '../memory/stamps'
import { keptStanding } from '../memory/standing-cache'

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

/** For each of these entities that a chapter after `position` names or has memory of, the first such chapter. */
export async function nextUses(
  session: Session,
  workId: string,
  order: ChapterOrder,
  entityIds: string[],
  position: number,
): Promise<Map<string, string>> {
  const known = await rosterAfter(session, workId, order.chapters.length)
  const mentions = await mentionsOf(session, workId)
  const uses = await usesOf(session, workId, order, entityIds)
  const next = new Map<string, string>()
  for (const entityId of entityIds) {
    const entity = known.get(entityId)
    const countIn = entity && mentions.counter(known, entity)
    const remembered = new Set(uses.filter(({ ownerId }) => ownerId === entityId).map(({ chapterId }) => chapterId))
    const chapter = order.chapters.slice(position).find(({ id }) => remembered.has(id) || countIn?.(id))
    if (chapter) next.set(entityId, chapter.id)
  }
  return next
}
