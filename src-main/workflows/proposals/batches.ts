import type { z } from 'zod'
import { suggested, type Conflict, type Suggested, type SuggestionSource } from '@shared/contract/suggestions'
import { wordsOnly } from '@shared/prose/quotes'
import { clip } from '@shared/prose/text'
import { newId } from '../../store/ids'
import { inBatches, type Session, type Tx } from '../../store/store'
import { rosterOf } from '../../story/kinds/entities/roster'
import { threadLogs } from '../../story/kinds/threads/board'
import { orderOf, type ChapterOrder } from '../../story/manuscript/order'
import { isChapterPart, plansByOwner } from '../../story/outline/versions'
import { isInBook, type SuggestionRow } from './proposals'

export interface NewSuggestion {
  item: z.input<typeof suggested>
  /** The words that it was drawn from. */
  quote?: string | null
  /**
   * Of the chapter that a plan is for, or that plants a thread; it may lie past the book's end. Without it, beats go to
   * the chapters after all that are planned, and a thread is there from the last finished chapter on. A rule that has
   * one is in force only after that chapter.
   */
  position?: number | null
  /** The volume that a plan is for, or that a chapter's plan lengthens. */
  volumeId?: string | null
  /** A thread's payoff window, as positions. */
  due?: readonly [number, number] | null
  /** What vetting has found. */
  conflicts?: Conflict[]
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

const farthestDue = 100_000

/** A thread's payoff window as positions, if it is planted at `position`. */
export function dueOf({ change }: SuggestionRow, position: number): [number, number] | null {
  if (change.kind !== 'thread' || !change.dueIn) return null
  const bounds = change.dueIn.map((offset) => Math.min(farthestDue, Math.max(1, position + Math.round(offset))))
  return [Math.min(...bounds), Math.max(...bounds)]
}

/**
 * Stores what a model has suggested, to wait for the author's tick; nothing else changes. An item that lacks its name
 * or text is left out. Returns how many now wait.
 */
export async function addSuggestions(
  tx: Tx,
  workId: string,
  { source, label = '', note = '', runId }: NewBatch,
  entries: readonly NewSuggestion[],
): Promise<number> {
  const order = await orderOf(tx, workId)
  const batchId = newId('batch')
  const placed = entries.flatMap(({ item, position }) => (item.kind === 'plan' ? (position ?? []) : []))
  let free = Math.max(await plannedTo(tx, workId), ...placed)
  function positionFor(item: Suggested, asked?: number): number {
    if (item.kind === 'plan') return isChapterPart(item.part) ? (asked ?? ++free) : 0
    if (item.kind === 'thread') return asked ?? lastFinished(order)?.position ?? 0
    return item.kind === 'rule' ? (asked ?? 0) : 0
  }
  const rows = entries.flatMap(({ quote, due, conflicts = [], volumeId = null, ...entry }) => {
    const item = suggested.safeParse(entry.item).data
    if (!item) return []
    const asked = entry.position && entry.position > 0 ? Math.round(entry.position) : undefined
    const position = positionFor(item, asked)
    const anchor = order.at(Math.min(position, endOf(order, volumeId)))
    const [from, to] = due?.map((bound) => bound - position) ?? []
    if (item.kind === 'thread' && from !== undefined && to !== undefined) item.dueIn = [from, to]
    return {
      id: newId('proposal'),
      workId,
      batchId,
      quote,
      volumeId,
      chapterId: anchor?.id,
      chapterOffset: position - (anchor?.position ?? 0),
      change: JSON.stringify(item),
      conflicts: JSON.stringify(conflicts),
      // Nothing that was asked for comes ticked.
      risk: 'medium' as const,
    }
  })
  if (rows.length === 0) return 0
  await tx.db
    .insertInto('proposalBatches')
    .values({ id: batchId, workId, source, label: clip(label, 200), note, runId })
    .execute()
  for (const batch of inBatches(rows)) await tx.db.insertInto('proposals').values(batch).execute()
  return rows.length
}

/** A work's suggestions with their batches, in the order in which they were made. */
export const suggestionRows = ({ db }: Session, workId: string) =>
  db
    .selectFrom('proposals as p')
    .innerJoin('proposalBatches as b', 'b.id', 'p.batchId')
    .selectAll('p')
    .select(['b.source', 'b.label', 'b.note', 'b.createdAt'])
    .where('p.workId', '=', workId)
    .where('p.batchId', 'is not', null)
    .orderBy('p.batchId')
    .orderBy('p.id')
    .$castTo<SuggestionRow & { label: string; note: string; createdAt: string }>()

/** How many suggestions wait in each work. */
export const waitingCounts = ({ db }: Session) =>
  db
    .selectFrom('proposals as p')
    .innerJoin('proposalBatches as b', 'b.id', 'p.batchId')
    .select(['p.workId', db.fn.countAll<number>().as('count')])
    .where('p.batchId', 'is not', null)
    .where('p.state', '=', 'pending')
    .where(isInBook)
    .groupBy('p.workId')

const keyOf = (item: NewSuggestion['item'] | Suggested): string =>
  `${item.kind} ${wordsOnly(item.kind === 'entity' ? item.name : item.kind === 'thread' ? item.title : item.text)}`

/** Leaves out the entities and threads that the work has, that already wait, or that come twice. */
export async function onlyNew(session: Session, workId: string, entries: readonly NewSuggestion[]) {
  const waiting = await suggestionRows(session, workId).where('state', '=', 'pending').execute()
  const seen = new Set([
    ...(await rosterOf(session, workId)).names.map((name) => keyOf({ kind: 'entity', name })),
    ...Array.from((await threadLogs(session, workId)).values(), ({ row }) =>
      keyOf({ kind: 'thread', title: row.title }),
    ),
    ...waiting.map(({ change }) => keyOf(change)),
  ])
  return entries.filter(({ item }) => !seen.has(keyOf(item)) && seen.add(keyOf(item)))
}
