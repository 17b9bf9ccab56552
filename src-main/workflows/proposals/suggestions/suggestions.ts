import { sql, type Selectable } from 'kysely'
import type { z } from 'zod'
import { suggested, type Conflict, type Suggested, type SuggestionSource } from '@shared/contract/suggestions'
import { clip } from '@shared/prose/text'
import { newId } from '../../../store/ids'
import type { Tables } from '../../../store/schema'
import { inBatches, type Session, type Tx } from '../../../store/store'
import { orderOf, type ChapterOrder } from '../../../story/manuscript/order'
import { isChapterPart, plansByOwner } from '../../../story/outline/versions'

declare module '../../../store/json-columns' {
  interface JsonColumns {
    suggested: Suggested
    doubts: Conflict[]
  }
}

export type SuggestionRow = Selectable<Tables['suggestions']>

export interface NewSuggestion {
  item: z.input<typeof suggested>
  /** The words that it was drawn from. */
  quote?: string | null
  /**
   * Of the chapter that a plan is for, or that plants a thread; it may lie past the book's end. Without it, beats go to
   * the chapters after all that are planned, and a thread is there from the last finished chapter on.
   */
  position?: number | null
  /** The volume that a plan is for, or that a chapter's plan lengthens. */
  volumeId?: string | null
  /** A thread's payoff window, as positions. */
  due?: readonly [number, number] | null
  doubts?: Conflict[]
}

export interface NewBatch {
  source: SuggestionSource
  label?: string
  /** What the author should know of the batch as a whole. */
  note?: string
  runId?: string
}

export const lastFinished = ({ chapters }: ChapterOrder) =>
  chapters.findLast(({ kind, status }) => kind === 'regular' && (status === 'accepted' || status === 'published'))

/** The position of the last chapter of a volume, or with null of the book. */
export const endOf = ({ chapters }: ChapterOrder, volumeId: string | null): number =>
  chapters.findLastIndex((chapter) => chapter.volumeId === volumeId && volumeId) + 1 || chapters.length

/** The position of the last chapter that has text or beats. */
async function plannedTo(session: Session, workId: string): Promise<number> {
  const order = await orderOf(session, workId)
  const ahead = order.chapters.slice(order.writtenTo)
  const ids = ahead.map(({ id }) => id)
  const beats = await plansByOwner(session, workId, 'beats', ids)
  return ahead.findLast(({ id }) => beats[id])?.position ?? order.writtenTo
}

/** Where a suggestion stands now. `chapterId` is null while its chapter is still to be made. */
export function placeOf(order: ChapterOrder, row: SuggestionRow): { position: number; chapterId: string | null } {
  const { chapterId, chapterOffset, volumeId } = row
  const position = (order.has(chapterId) ? order.positionOf(chapterId) : endOf(order, volumeId)) + chapterOffset
  const exists = chapterOffset === 0 || position <= endOf(order, volumeId)
  return { position, chapterId: (exists && order.at(position)?.id) || null }
}

/** A plan for a chapter that is in the trash waits there with it. */
export const isInBook = (order: ChapterOrder, row: Pick<SuggestionRow, 'chapterId' | 'chapterOffset' | 'suggested'>) =>
  row.suggested.kind !== 'plan' || row.chapterOffset > 0 || order.has(row.chapterId)

/**
 * Stores what a model has suggested, to wait for the author's tick; nothing else changes. An item that lacks its name
 * or text is left out. Returns the batch's id, or null if nothing is left.
 */
export async function addSuggestions(
  tx: Tx,
  workId: string,
  { source, label = '', note = '', runId }: NewBatch,
  entries: readonly NewSuggestion[],
): Promise<string | null> {
  const order = await orderOf(tx, workId)
  const batchId = newId('batch')
  const placed = entries.flatMap(({ item, position }) => (item.kind === 'plan' ? (position ?? []) : []))
  let free = Math.max(await plannedTo(tx, workId), ...placed)
  const rows = entries.flatMap(({ quote, due, doubts = [], volumeId = null, ...entry }) => {
    const item = suggested.safeParse(entry.item).data
    if (!item) return []
    const asked = entry.position && entry.position > 0 ? Math.round(entry.position) : undefined
    const forChapter = item.kind === 'plan' && isChapterPart(item.part)
    const position = forChapter
      ? (asked ?? ++free)
      : item.kind === 'thread'
        ? (asked ?? lastFinished(order)?.position)
        : 0
    const anchor = order.at(Math.min(position ?? 0, endOf(order, volumeId)))
    const [from, to] = due?.map((bound) => bound - (position ?? 0)) ?? []
    if (item.kind === 'thread' && from !== undefined && to !== undefined) item.dueIn = [from, to]
    return {
      id: newId('suggestion'),
      workId,
      batchId,
      quote,
      volumeId,
      chapterId: anchor?.id,
      chapterOffset: (position ?? 0) - (anchor?.position ?? 0),
      suggested: JSON.stringify(item),
      doubts: JSON.stringify(doubts),
    }
  })
  if (rows.length === 0) return null
  await tx.db
    .insertInto('suggestionBatches')
    .values({ id: batchId, workId, source, label: clip(label, 200), note, runId })
    .execute()
  for (const batch of inBatches(rows)) await tx.db.insertInto('suggestions').values(batch).execute()
  tx.changed('suggestions')
  return batchId
}

export const suggestionRows = ({ db }: Session, workId: string) =>
  db
    .selectFrom('suggestions as s')
    .innerJoin('suggestionBatches as b', 'b.id', 's.batchId')
    .selectAll('s')
    .select(['b.source', 'b.label', 'b.note', 'b.createdAt'])
    .where('s.workId', '=', workId)
    .orderBy('s.id')

/** How many suggestions wait in each work, counted as `isInBook` would. */
export const waitingCounts = ({ db }: Session) =>
  db
    .selectFrom('suggestions as s')
    .leftJoin('chapters as c', 'c.id', 's.chapterId')
    .select(['s.workId', db.fn.countAll<number>().as('count')])
    .where('s.state', '=', 'pending')
    .where(sql<boolean>`(suggested ->> 'kind' <> 'plan' OR chapter_offset > 0 OR c.trashed IS NULL)`)
    .groupBy('s.workId')

export type FiledSuggestion = SuggestionRow & { source: SuggestionSource }
