import type { MemoryLine } from '@shared/contract/memory'
import { invalid } from '@shared/errors'
import type { Tx } from '../../store/store'
import { describeMemories } from '../../story/describe'
import { appendChapters, type NewChapter } from '../../story/manuscript/chapters'
import { assertUnlocked } from '../../story/manuscript/editing'
import { orderOf, type ChapterOrder } from '../../story/manuscript/order'
import { assertNumbersKept } from '../../story/manuscript/publishing'
import { isInGap, keysInGap, trashedSlots, type Slot } from '../../story/manuscript/slots'
import type { ChapterRef } from '../../story/manuscript/texts'
import { keepPastTheEnd } from '../../story/threads/windows'
import { complete, recordEdit, refusedBy, whyClosed, type Outcome, type StoredEdit } from './edit-log'
import { outOfOrder } from './out-of-order'

function assertWithin(position: number, last: number): void {
  if (position > last) throw invalid('past_the_end', `There is no position ${position}: the last is ${last}.`, { last })
}

interface Placing {
  /** A neighbour's volume, or the one that is named. */
  volume: 'previous' | 'next' | { id: string | null }
  /** The key that the chapter once had. It gets that back if it lies at the position. */
  sortKey?: string
  /** No chapter that comes back from the trash may part it from the one before. */
  close?: boolean
}

/** Whether every volume's chapters would still stand together with one of this volume at `position`. */
export function fits(others: readonly Slot[], position: number, volumeId: string | null): boolean {
  const [above, below] = [others[position - 2]?.volumeId, others[position - 1]?.volumeId]
  const elsewhere = volumeId !== null && others.some((other) => other.volumeId === volumeId)
  return volumeId === above || volumeId === below || !(elsewhere || (above && above === below))
}

/** Puts a chapter at a position among the others. */
export async function place(tx: Tx, ref: ChapterRef, position: number, placing: Placing): Promise<void> {
  const { workId, chapterId } = ref
  const { volume, sortKey: had, close } = placing
  const isOther = ({ id }: Slot) => id !== chapterId
  const others = (await orderOf(tx, workId)).chapters.filter(isOther)
  const gap = [others[position - 2], others[position - 1]] as const
  const [previous, next] = gap
  const volumeId =
    typeof volume === 'object'
      ? volume.id
      : ((volume === 'next' ? (next ?? previous) : (previous ?? next))?.volumeId ?? null)
  if (!fits(others, position, volumeId)) throw invalid('volume_parted', 'The chapters of a volume stand together.')
  const trashed = (await trashedSlots(tx, workId)).filter(isOther)
  const [sortKey] = had && isInGap(had, gap) ? [had] : keysInGap(trashed, gap, { volumeId, close })
  await tx.db.updateTable('chapters').set({ sortKey, volumeId, trashed: null }).where('id', '=', chapterId).execute()
  tx.changed('chapters', chapterId)
}

/** Makes a change to the order of the book, and has the payoff windows follow. */
export async function reordering<T>(tx: Tx, workId: string, change: (before: ChapterOrder) => Promise<T>): Promise<T> {
  const before = await orderOf(tx, workId)
  const waiting = await tx.db
    .selectFrom('threadSteps')
    .selectAll()
    .where('workId', '=', workId)
    .where((eb) => eb('dueFromOffset', '>', 0).or('dueToOffset', '>', 0))
    .execute()
  const result = await change(before)
  assertNumbersKept(before, await orderOf(tx, workId))
  await keepPastTheEnd(tx, workId, before, waiting)
  return result
}

export async function insertChapter(
  tx: Tx,
  workId: string,
  position: number,
  chapter: NewChapter,
  placing: Placing,
): Promise<string> {
  const [chapterId = ''] = await appendChapters(tx, workId, [chapter])
  await place(tx, { workId, chapterId }, position, placing)
  return chapterId
}

export async function insert(
  tx: Tx,
  workId: string,
  position: number,
  chapter: NewChapter,
  volumeId?: string | null,
): Promise<string> {
  const { length } = (await orderOf(tx, workId)).chapters
  assertWithin(position, length + 1)
  const add = () =>
    insertChapter(tx, workId, position, chapter, { volume: volumeId === undefined ? 'next' : { id: volumeId } })
  // A chapter at the very end is one that the windows were waiting for.
  return position > length ? add() : reordering(tx, workId, add)
}

/** Like `reordering`, for a change that moves these chapters. Returns the memory that it put out of order. */
export async function moving(
  tx: Tx,
  workId: string,
  chapterIds: readonly string[],
  move: () => Promise<void>,
): Promise<MemoryLine[]> {
  const ids = await reordering(tx, workId, async (before) => {
    await move()
    return outOfOrder(tx, workId, chapterIds, before)
  })
  return describeMemories(tx, workId, [...new Set(ids)])
}

/** Where something stood before it was moved. */
export interface Departure {
  previousId?: string
  nextId?: string
  sortKey: string
}

declare module './edit-log' {
  interface Undoings {
    move: Departure & { volumeId: string | null }
  }
}

/** The positions among `others` that lead back there, the best first: its own slot if a neighbour is still beside it. */
export function waysBack(others: readonly Slot[], { previousId, nextId, sortKey }: Departure): number[] {
  const bySlot = others.findLastIndex((other) => other.sortKey < sortKey) + 2
  const [previous, next] = [previousId, nextId].map((id) => others.findIndex((other) => other.id === id) + 1)
  const beside = [...(previous ? [previous + 1] : []), ...(next ? [next] : [])]
  return beside.includes(bySlot) ? [bySlot, ...beside] : [...beside, bySlot]
}

export async function moveChapter(tx: Tx, ref: ChapterRef, position: number, volumeId?: string | null) {
  const { workId, chapterId } = ref
  await assertUnlocked(tx, ref)
  const order = await orderOf(tx, workId)
  assertWithin(position, order.chapters.length)
  const { position: from, volumeId: was, sortKey, title } = order.get(chapterId)
  if (position === from && (volumeId === undefined || volumeId === was)) return { outOfOrder: [] }
  const volume = volumeId === undefined ? (position < from ? 'next' : 'previous') : { id: volumeId }
  const outOfOrder = await moving(tx, workId, [chapterId], () => place(tx, ref, position, { volume }))
  const departure = { previousId: order.at(from - 1)?.id, nextId: order.at(from + 1)?.id, sortKey, volumeId: was }
  return {
    outOfOrder,
    ...(await recordEdit(tx, workId, 'move', { chapterIds: [chapterId], words: [title] }, departure)),
  }
}

export async function undoMove(tx: Tx, { workId, chapterIds, undoing }: StoredEdit<'move'>): Promise<Outcome> {
  const [chapterId = ''] = chapterIds
  const why = await whyClosed(tx, workId, chapterId)
  if (why) return refusedBy(tx, workId, chapterId, why)
  return reordering(tx, workId, async ({ chapters }) => {
    const { volumeId, sortKey } = undoing
    const others = chapters.filter(({ id }) => id !== chapterId)
    const position = waysBack(others, undoing).find((each) => fits(others, each, volumeId))
    if (!position) return refusedBy(tx, workId, chapterId, 'moved')
    await place(tx, { workId, chapterId }, position, { volume: { id: volumeId }, sortKey })
    return complete
  })
}
