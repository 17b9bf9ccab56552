import { generateNKeysBetween } from 'fractional-indexing'
import { sql } from 'kysely'
import type { Session, Tx } from '../../store/store'

// A chapter in the trash keeps its sort key and its volume. No other chapter is given that key, and the slot moves
// with its volume, so the chapter comes back among the same neighbours.

export interface Slot {
  id: string
  sortKey: string
  volumeId: string | null
}

export const bySortKey = (a: Slot, b: Slot): number => (a.sortKey < b.sortKey ? -1 : Number(a.sortKey > b.sortKey))

/** The slots of the chapters that are out of the book, in order. */
export async function trashedSlots({ db }: Session, workId: string): Promise<Slot[]> {
  const rows = await db
    .selectFrom('chapters')
    .select(['id', 'volumeId', sql<string>`trashed ->> 'sortKey'`.as('sortKey')])
    .where('workId', '=', workId)
    .where('sortKey', 'is', null)
    .orderBy('id')
    .execute()
  return rows.sort(bySortKey)
}

/** Two chapters of the book that follow each other. Either is missing at that end of the book. */
export type Gap = readonly [previous: Slot | undefined, next: Slot | undefined]

export const isInGap = (sortKey: string, [previous, next]: Gap): boolean =>
  (!previous || previous.sortKey < sortKey) && (!next || sortKey < next.sortKey)

/**
 * Keys for chapters of a volume that enter a gap. They follow the `trashed` slots there, as far as each volume's slots
 * stay together; with `close`, they follow the previous chapter at once.
 */
export function keysInGap(
  trashed: readonly Slot[],
  gap: Gap,
  { volumeId, count = 1, close = false }: { volumeId: string | null; count?: number; close?: boolean },
): string[] {
  const [previous, next] = gap
  const between = trashed.filter(({ sortKey }) => isInGap(sortKey, gap))
  const staysBefore = (slot: Slot) =>
    [next?.volumeId, slot.volumeId].includes(volumeId) || slot.volumeId === previous?.volumeId
  const low = ((close ? undefined : between.findLast(staysBefore)) ?? previous)?.sortKey ?? null
  const high = between.find(({ sortKey }) => low === null || sortKey > low) ?? next
  return generateNKeysBetween(low, high?.sortKey ?? null, count)
}

/** Gives these chapters, in the book or out of it, a key each. The caller declares the change. */
export async function setSortKeys(tx: Tx, ids: readonly string[], keys: readonly string[]): Promise<void> {
  await sql`
    UPDATE chapters SET sort_key = CASE WHEN trashed IS NULL THEN new.key END,
      trashed = jsonb_set(trashed, '{sortKey}', to_jsonb(new.key))
    FROM unnest(${ids}::text[], ${keys}::text[]) AS new (id, key) WHERE chapters.id = new.id`.execute(tx.db)
}
