import { sql, type RawBuilder } from 'kysely'
import type { Session } from '../../store/store'
import { allKinds, references } from '../kinds'
import { mentionsOf } from '../kinds/entities/mentions'
import { rosterAfter } from '../kinds/entities/roster'
import { orderOf, type ChapterOrder } from '../manuscript/order'
import type { MemoryRow } from '../memory/stamps'

// What rests on what in memory, and what a change in the order of chapters does to that.

/** A row that holds the id of other memory, its `ownerId`. */
export type Use = Pick<MemoryRow, 'id' | 'chapterId' | 'decisionId'> & { ownerId: string }

/** The kinds that other memory can rest on. */
export const ownerKinds = [...new Set(references.map(({ to }) => to))]

/** The uses by standing rows that meet a condition, kind by kind in the order of recording. */
async function usesWhere({ db }: Session, workId: string, condition: RawBuilder<boolean>): Promise<Use[]> {
  const ofEachColumn = references.map(({ table, name, isList }) => {
    const owner = isList ? sql`unnest(${sql.ref(name)})` : sql.ref(name)
    return sql`SELECT id, chapter_id, decision_id, ${owner} AS owner_id, seq, ${sql.lit(allKinds.findIndex((kind) => kind.table === table))} AS turn
      FROM ${sql.table(table)} WHERE work_id = ${workId} AND retracted_at IS NULL`
  })
  const { rows } = await sql<Use>`
    SELECT id, chapter_id, decision_id, owner_id FROM (${sql.join(ofEachColumn, sql` UNION ALL `)}) uses
    WHERE owner_id IS NOT NULL AND ${condition} ORDER BY turn, seq`.execute(db)
  return rows
}

/** The standing memory, outside the trash, that rests on these rows. */
export async function usesOf(
  session: Session,
  workId: string,
  order: ChapterOrder,
  ownerIds: readonly string[],
): Promise<Use[]> {
  if (ownerIds.length === 0) return []
  const uses = await usesWhere(session, workId, sql`owner_id = ANY (${ownerIds})`)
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

/**
 * The ids of the memory that a move of chapters has put before what it rests on, or out of turn with another change of
 * the same thing. One row of each such pair is in a chapter that moved, so only those chapters are read whole.
 */
export async function outOfOrder(
  session: Session,
  workId: string,
  movedIds: readonly string[],
  before: ChapterOrder,
): Promise<string[]> {
  const after = await orderOf(session, workId)
  const precedes = (order: ChapterOrder, a: string | null, b: string | null) =>
    order.positionOf(a) < order.positionOf(b)
  const overtook = (a: string | null, b: string | null) => precedes(after, a, b) && !precedes(before, a, b)
  const ownersBy = (column: 'id' | 'chapterId', values: readonly string[]) =>
    session.db
      .selectFrom('memories')
      .select(['id', 'chapterId'])
      .where('kind', 'in', ownerKinds)
      .where((eb) => eb(column, '=', eb.fn.any(eb.val(values))).and('retractedAt', 'is', null))
      .execute()

  const movedOwnerIds = (await ownersBy('chapterId', movedIds)).map(({ id }) => id)
  const uses = [
    ...(await usesOf(session, workId, after, movedOwnerIds)),
    ...(await usesWhere(session, workId, sql`chapter_id = ANY (${movedIds})`)),
  ]
  const owners = new Map(
    (
      await ownersBy(
        'id',
        uses.map(({ ownerId }) => ownerId),
      )
    ).map((owner) => [owner.id, owner]),
  )
  const found: { id: string }[][] = [
    uses.filter((use) => overtook(use.chapterId, (owners.get(use.ownerId) ?? use).chapterId)),
  ]

  for (const { table, orderMatters } of allKinds) {
    if (!orderMatters) continue
    const same = orderMatters.sharing.map((column) => sql`${sql.ref(`a.${column}`)} = ${sql.ref(`b.${column}`)}`)
    const { rows } = await sql<{ id: string; own: string; other: string | null }>`
      SELECT a.id, a.chapter_id AS own, b.chapter_id AS other
      FROM ${sql.table(table)} a JOIN ${sql.table(table)} b ON ${sql.join(same, sql` AND `)}
      WHERE a.chapter_id = ANY (${movedIds}) AND a.retracted_at IS NULL AND b.retracted_at IS NULL
        AND (${orderMatters.when ?? sql`true`})
      ORDER BY a.seq`.execute(session.db)
    found.push(rows.filter(({ own, other }) => overtook(own, other) || overtook(other, own)))
  }
  return found.flat().map(({ id }) => id)
}
