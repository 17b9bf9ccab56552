import type { MemoryLine } from '@shared/contract/memory'
import { invalid } from '@shared/errors'
import type { Tx } from '../../store/store'
import { describeMemories } from '../../story/bible/describe'
import type { NewChapter } from '../../story/manuscript/chapters'
import { assertUnlocked } from '../../story/manuscript/editing'
import { orderOf } from '../../story/manuscript/order'
import type { Slot } from '../../story/manuscript/slots'
import type { ChapterRef } from '../../story/manuscript/texts'
import { fits, insertChapter, place, reordering } from '../../story/placing'
import {
  complete,
  recordEdit,
  refusedBy,
  whyClosed,
  type Outcome,
  type StoredEdit,
} from '../../story/manuscript/edit-log'
import { outOfOrder } from '../../story/bible/dependents'

function assertWithin(position: number, last: number): void {
  if (position > last) throw invalid('past_the_end', `There is no position ${position}: the last is ${last}.`, { last })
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

declare module '../../story/manuscript/edit-log' {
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
