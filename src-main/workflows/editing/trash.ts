import { found, invalid } from '@shared/errors'
import type { Trashed } from '../../store/json-columns'
import type { Tx } from '../../store/store'
import { indexMentions } from '../../story/kinds/entities/mentions'
import { assertUnlocked } from '../../story/manuscript/editing'
import { orderOf, type OrderedChapter } from '../../story/manuscript/order'
import { keysInGap, setSortKeys, trashedSlots, type Slot } from '../../story/manuscript/slots'
import { textOf, type ChapterRef } from '../../story/manuscript/texts'
import { complete, recordEdit, type Outcome, type StoredEdit } from '../../story/manuscript/edit-log'
import { followFromTrash, followToTrash } from './belongings/follow'
import { place, reordering } from '../../story/placing'

declare module '../../story/manuscript/edit-log' {
  interface Undoings {
    /** The chapter's own row says how to put it back. */
    trash: object
  }
}

/** Takes a chapter out of the book's order. Call it inside `reordering`. */
export async function takeOut(tx: Tx, { id, sortKey }: OrderedChapter, more: Partial<Trashed>): Promise<void> {
  const trashed: Trashed = { sortKey, at: new Date().toISOString(), bounds: [], lent: [], merged: false, ...more }
  await tx.db
    .updateTable('chapters')
    .set({ sortKey: null, trashed: JSON.stringify(trashed) })
    .where('id', '=', id)
    .execute()
}

/** Call it inside `reordering`. */
export async function putInTrash(tx: Tx, ref: ChapterRef): Promise<void> {
  await assertUnlocked(tx, ref)
  const order = await orderOf(tx, ref.workId)
  const chapter = order.get(ref.chapterId)
  const neighbour = order.at(chapter.position - 1) ?? order.at(chapter.position + 1)
  if (!neighbour) throw invalid('only_chapter', 'A work keeps at least one chapter.')
  await takeOut(tx, chapter, await followToTrash(tx, ref, order, neighbour.id))
}

export const trashChapter = (tx: Tx, ref: ChapterRef) =>
  reordering(tx, ref.workId, async (order) => {
    const { id, title } = order.get(ref.chapterId)
    await putInTrash(tx, ref)
    return recordEdit(tx, ref.workId, 'trash', { chapterIds: [id], words: [title] }, {})
  })

/** How many of the book's chapters come before a slot: by its key, and as near to that as its volume allows. */
function placesOf(chapters: readonly Slot[], { sortKey, volumeId }: Slot): { byKey: number; allowed: number } {
  const byKey = chapters.findLastIndex((chapter) => chapter.sortKey < sortKey) + 1
  const endOf = (id: string) => chapters.findLastIndex((chapter) => chapter.volumeId === id) + 1
  const start = chapters.findIndex((chapter) => chapter.volumeId === volumeId)
  if (volumeId && start >= 0) return { byKey, allowed: Math.min(Math.max(byKey, start), endOf(volumeId)) }
  const around = chapters[byKey - 1]?.volumeId
  return { byKey, allowed: around && around === chapters[byKey]?.volumeId ? endOf(around) : byKey }
}

/** Another volume may have grown round a slot. It then moves out, with those of its own volume that lie with it. */
async function returnToSlot(tx: Tx, ref: ChapterRef, chapters: readonly Slot[]): Promise<void> {
  const slots = await trashedSlots(tx, ref.workId)
  const own = found(
    slots.find(({ id }) => id === ref.chapterId),
    'chapter in the trash',
  )
  const { volumeId } = own
  const { byKey, allowed } = placesOf(chapters, own)
  let sortKey: string | undefined = own.sortKey
  if (byKey !== allowed) {
    const ids = slots.flatMap((slot) => {
      const places = slot.volumeId === volumeId && placesOf(chapters, slot)
      return places && places.allowed === allowed && places.byKey !== allowed ? slot.id : []
    })
    const keys = keysInGap(slots, [chapters[allowed - 1], chapters[allowed]], { volumeId, count: ids.length })
    await setSortKeys(tx, ids, keys)
    sortKey = keys[ids.indexOf(own.id)]
  }
  await place(tx, ref, allowed + 1, { volume: { id: volumeId }, sortKey })
}

export async function restoreChapter(tx: Tx, ref: ChapterRef): Promise<void> {
  const { workId, chapterId } = ref
  const row = await tx.db
    .selectFrom('chapters')
    .select('trashed')
    .where((eb) => eb.and({ id: chapterId, workId }))
    .executeTakeFirst()
  const trashed = found(row?.trashed?.merged ? null : row?.trashed, 'chapter in the trash')
  await reordering(tx, workId, ({ chapters }) => returnToSlot(tx, ref, chapters))
  await followFromTrash(tx, ref, trashed)
  // Names may have been added while it was away.
  await indexMentions(tx, workId, new Map([[chapterId, (await textOf(tx, ref)).plain]]))
  await tx.db
    .deleteFrom('edits')
    .where((eb) => eb.and({ workId, kind: 'trash' }).and(eb(eb.val(chapterId), '=', eb.fn.any('chapterIds'))))
    .execute()
}

export async function undoTrash(tx: Tx, { workId, chapterIds }: StoredEdit<'trash'>): Promise<Outcome> {
  for (const chapterId of chapterIds) await restoreChapter(tx, { workId, chapterId })
  return complete
}
