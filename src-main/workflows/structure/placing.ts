import { generateKeyBetween } from 'fractional-indexing'
import type { MemoryLine } from '@shared/contract/memory'
import { invalid } from '@shared/errors'
import type { Tx } from '../../store/store'
import { describeMemories } from '../../story/describe'
import { appendChapters, type NewChapter } from '../../story/manuscript/chapters'
import { assertUnlocked } from '../../story/manuscript/editing'
import { orderOf, type ChapterOrder } from '../../story/manuscript/order'
import { assertNumbersKept } from '../../story/manuscript/publishing'
import type { ChapterRef } from '../../story/manuscript/texts'
import { keepPastTheEnd } from '../../story/threads/windows'
import { outOfOrder } from './out-of-order'

function assertWithin(position: number, last: number): void {
  if (position > last) throw invalid('past_the_end', `There is no position ${position}: the last is ${last}.`, { last })
}

/** A neighbour's volume, or the one that is named. */
type VolumeChoice = 'previous' | 'next' | { id: string | null }

/** Puts a chapter at a position among the others. */
export async function place(
  tx: Tx,
  { workId, chapterId }: ChapterRef,
  position: number,
  volume: VolumeChoice,
): Promise<void> {
  const others = (await orderOf(tx, workId)).chapters.filter(({ id }) => id !== chapterId)
  const [previous, next] = [others[position - 2], others[position - 1]]
  const volumeId =
    typeof volume === 'object'
      ? volume.id
      : ((volume === 'next' ? (next ?? previous) : (previous ?? next))?.volumeId ?? null)
  const [above, below] = [previous?.volumeId, next?.volumeId]
  const elsewhere = volumeId !== null && others.some((other) => other.volumeId === volumeId)
  if (volumeId !== above && volumeId !== below && (elsewhere || (above && above === below)))
    throw invalid('volume_parted', 'The chapters of a volume stand together.')
  const sortKey = generateKeyBetween(previous?.sortKey ?? null, next?.sortKey ?? null)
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
  volume: VolumeChoice,
): Promise<string> {
  const [chapterId = ''] = await appendChapters(tx, workId, [chapter])
  await place(tx, { workId, chapterId }, position, volume)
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
  const add = () => insertChapter(tx, workId, position, chapter, volumeId === undefined ? 'next' : { id: volumeId })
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

export async function moveChapter(
  tx: Tx,
  ref: ChapterRef,
  position: number,
  volumeId?: string | null,
): Promise<MemoryLine[]> {
  await assertUnlocked(tx, ref)
  const order = await orderOf(tx, ref.workId)
  assertWithin(position, order.chapters.length)
  const from = order.get(ref.chapterId).position
  if (position === from && volumeId === undefined) return []
  const volume = volumeId === undefined ? (position < from ? 'next' : 'previous') : { id: volumeId }
  return moving(tx, ref.workId, [ref.chapterId], () => place(tx, ref, position, volume))
}
