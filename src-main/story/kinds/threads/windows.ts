import { invalid, misuse } from '@shared/errors'
import type { Trashed } from '../../../store/json-columns'
import type { Tx } from '../../../store/store'
import { orderOf, type ChapterOrder } from '../../manuscript/order'
import type { Row } from '../../memory/stamps'

/** Positions, which may lie past the last chapter. */
export type Window = [from: number, to: number]

/** A position as a chapter and an offset: the chapter itself if it exists, or else so many after the last. */
function boundAt(order: ChapterOrder, position: number): { chapterId: string; offset: number } {
  const anchor = order.at(Math.min(position, order.chapters.length))
  if (!anchor) throw misuse('A payoff window needs a book with at least one chapter.')
  return { chapterId: anchor.id, offset: position - anchor.position }
}

export function windowColumns(order: ChapterOrder, window: Window) {
  if (window[0] > window[1]) throw invalid('window_reversed', 'A payoff window ends before it starts.')
  const [from, to] = [boundAt(order, window[0]), boundAt(order, window[1])]
  return {
    dueFromChapterId: from.chapterId,
    dueFromOffset: from.offset,
    dueToChapterId: to.chapterId,
    dueToOffset: to.offset,
  }
}

/** A move can turn a window round; it is still the stretch between its two bounds. */
export function windowOf(order: ChapterOrder, row: Row<'threadSteps'>): Window | undefined {
  if (row.dueFromOffset === null || row.dueToOffset === null) return undefined
  const [from, to] = [
    order.positionOf(row.dueFromChapterId) + row.dueFromOffset,
    order.positionOf(row.dueToChapterId) + row.dueToOffset,
  ]
  return [Math.min(from, to), Math.max(from, to)]
}

const bounds = [
  ['dueFromChapterId', 'dueFromOffset'],
  ['dueToChapterId', 'dueToOffset'],
] as const

/** After chapters are added at the end: ties each bound whose chapter has come to exist to that chapter. */
export async function pinWindows(tx: Tx, workId: string): Promise<void> {
  for (const [anchor, offset] of bounds) {
    const rows = await tx.db
      .selectFrom('threadSteps')
      .select(['id', 'kind', 'chapterId', anchor, offset])
      .where('workId', '=', workId)
      .where(offset, '>', 0)
      .execute()
    if (rows.length === 0) continue
    const order = await orderOf(tx, workId)
    for (const row of rows) {
      const chapter = order.at(order.positionOf(row[anchor]) + (row[offset] ?? 0))
      if (!chapter) continue
      await tx.db
        .updateTable('threadSteps')
        .set({ [anchor]: chapter.id, [offset]: 0 })
        .where('id', '=', row.id)
        .execute()
    }
  }
}

/** After any other change of order: of `steps`, as they were `before`, a bound so many chapters past the end still is. */
export async function keepPastTheEnd(
  tx: Tx,
  workId: string,
  before: ChapterOrder,
  steps: readonly Row<'threadSteps'>[],
): Promise<void> {
  const last = (await orderOf(tx, workId)).chapters.at(-1)
  for (const [anchor, offset] of bounds) {
    for (const row of steps.filter((step) => step[offset])) {
      const ahead = before.positionOf(row[anchor]) + (row[offset] ?? 0) - before.chapters.length
      await tx.db
        .updateTable('threadSteps')
        .set({ [anchor]: last?.id, [offset]: Math.max(1, ahead) })
        .where('id', '=', row.id)
        .execute()
    }
  }
}

/** Moves the bounds that stand on one chapter to another, and says which. With `only`, just the bounds of that end. */
export async function moveBounds(
  tx: Tx,
  fromId: string,
  toId: string,
  only?: (typeof bounds)[number][0],
): Promise<Trashed['bounds']> {
  const moved: Trashed['bounds'] = []
  for (const [bound, offset] of bounds.filter(([each]) => each === (only ?? each))) {
    const rows = await tx.db
      .updateTable('threadSteps')
      .set({ [bound]: toId })
      .where(bound, '=', fromId)
      .where(offset, '=', 0)
      .returning('id')
      .execute()
    moved.push(...rows.map(({ id }) => ({ stepId: id, bound })))
  }
  return moved
}
