import { FubiError } from '@shared/errors'
import type { Tx } from '../../store/store'
import { orderOf, type ChapterOrder } from '../manuscript/order'

/** A position as a chapter and an offset: the chapter itself if it exists, or else so many after the last. */
function boundAt(order: ChapterOrder, position: number): { chapterId: string; offset: number } {
  const anchor = order.at(Math.min(position, order.chapters.length))
  if (!anchor) throw new FubiError('invalid_input', 'A payoff window needs a book with at least one chapter.')
  return { chapterId: anchor.id, offset: position - anchor.position }
}

export type Window = readonly [from: number, to: number]

export function windowColumns(order: ChapterOrder, window: Window) {
  if (window[0] > window[1]) throw new FubiError('invalid_input', 'A payoff window ends before it starts.')
  const [from, to] = [boundAt(order, window[0]), boundAt(order, window[1])]
  return {
    dueFromChapterId: from.chapterId,
    dueFromOffset: from.offset,
    dueToChapterId: to.chapterId,
    dueToOffset: to.offset,
  }
}

type WindowColumns = {
  [Column in keyof ReturnType<typeof windowColumns>]: ReturnType<typeof windowColumns>[Column] | null
}

export function windowOf(order: ChapterOrder, row: WindowColumns): Window | null {
  if (row.dueFromOffset === null || row.dueToOffset === null) return null
  return [
    order.positionOf(row.dueFromChapterId) + row.dueFromOffset,
    order.positionOf(row.dueToChapterId) + row.dueToOffset,
  ]
}

/** Ties each bound whose chapter has come to exist to that chapter, so that it follows it from now on. */
export async function pinWindows(tx: Tx, workId: string): Promise<void> {
  const rows = await tx.db
    .selectFrom('threads')
    .selectAll()
    .where('workId', '=', workId)
    .where('dueToOffset', '>', 0)
    .execute()
  if (rows.length === 0) return
  const order = await orderOf(tx, workId)
  for (const row of rows) {
    const window = windowOf(order, row)
    const pinned = window && windowColumns(order, window)
    const arrived = (was: number | null, now: number) => was !== 0 && now === 0
    if (!pinned || !(arrived(row.dueFromOffset, pinned.dueFromOffset) || arrived(row.dueToOffset, pinned.dueToOffset)))
      continue
    await tx.db.updateTable('threads').set(pinned).where('id', '=', row.id).execute()
    tx.changed('threads')
  }
}
