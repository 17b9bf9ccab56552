import { invalid } from '@shared/errors'
import type { Tx } from '../store/store'
import { appendChapters, type NewChapter } from './manuscript/chapters'
import { orderOf, type ChapterOrder } from './manuscript/order'
import { assertNumbersKept } from './manuscript/publishing'
import { isInGap, keysInGap, trashedSlots, type Slot } from './manuscript/slots'
import type { ChapterRef } from './manuscript/texts'
import { keepPastTheEnd } from './kinds/threads/windows'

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
