import type { HandlersOf } from '@shared/contract'
import { found, invalid, misuse } from '@shared/errors'
import { groupBy } from '@shared/group-by'
import { audited } from '../../ledger/audited'
import { newId } from '../../store/ids'
import type { Store, Tx } from '../../store/store'
import { assertUnlocked } from '../../story/manuscript/editing'
import { orderOf, type OrderedChapter } from '../../story/manuscript/order'
import { bySortKey, isInGap, keysInGap, setSortKeys, trashedSlots, type Slot } from '../../story/manuscript/slots'
import { setVolumeTitle } from '../../story/manuscript/titles'
import { complete, recordEdit, refusedBy, type Outcome, type StoredEdit } from '../../story/manuscript/edit-log'
import { moving, waysBack, type Departure } from './move'

declare module '../../story/manuscript/edit-log' {
  interface Undoings {
    moveVolume: Departure & { volumeId: string }
    /** `chapterIds` are all that the volume had, in the trash too. */
    dissolve: { volumeId: string; chapterIds: string[] }
  }
}

const idsOf = (slots: readonly Slot[]): string[] => slots.map(({ id }) => id)

async function assertAllUnlocked(tx: Tx, workId: string, chapters: readonly Slot[]): Promise<void> {
  for (const { id } of chapters) await assertUnlocked(tx, { workId, chapterId: id })
}

/** `trashed` are the slots that go with the chapters. A volume that this leaves empty keeps its row, and its outline. */
async function assign(tx: Tx, workId: string, chapters: Slot[], trashed: Slot[], volumeId: string | null) {
  await assertAllUnlocked(tx, workId, chapters)
  const ids = idsOf([...chapters, ...trashed])
  await tx.db.updateTable('chapters').set({ volumeId }).where('id', 'in', ids).execute()
}

async function volumeOf(tx: Tx, workId: string, volumeId: string) {
  const [{ chapters }, slots] = [await orderOf(tx, workId), await trashedSlots(tx, workId)]
  const isOwn = (slot: Slot) => slot.volumeId === volumeId
  return {
    own: chapters.filter(isOwn),
    others: chapters.filter((chapter) => !isOwn(chapter)),
    ownTrashed: slots.filter(isOwn),
    otherTrashed: slots.filter((slot) => !isOwn(slot)),
  }
}

const firstOf = (own: readonly OrderedChapter[]) => found(own[0], 'volume')

/** This chapter, and those of its volume that follow it at once. */
function restOfVolume(chapters: readonly OrderedChapter[], first: OrderedChapter): OrderedChapter[] {
  const rest = chapters.slice(first.position - 1)
  const end = rest.findIndex(({ volumeId }) => volumeId !== first.volumeId)
  return end < 0 ? rest : rest.slice(0, end)
}

const isBetweenVolumes = (others: readonly Slot[], position: number): boolean =>
  position <= others.length + 1 &&
  !(others[position - 2]?.volumeId && others[position - 2]?.volumeId === others[position - 1]?.volumeId)

/** Returns the memory that this put out of order. */
async function moveVolume(tx: Tx, workId: string, volumeId: string, position: number) {
  const { own, others, ownTrashed, otherTrashed } = await volumeOf(tx, workId, volumeId)
  if (position === firstOf(own).position) return []
  if (!isBetweenVolumes(others, position))
    throw invalid('volume_parted', 'A volume can only go between two others, or at either end.')
  await assertAllUnlocked(tx, workId, own)
  const ids = idsOf([...own, ...ownTrashed].sort(bySortKey))
  const keys = keysInGap(otherTrashed, [others[position - 2], others[position - 1]], { volumeId, count: ids.length })
  return moving(tx, workId, idsOf(own), async () => {
    await setSortKeys(tx, ids, keys)
  })
}

const publishedAmong = (chapters: readonly OrderedChapter[]) => chapters.find(({ status }) => status === 'published')

export async function undoVolumeMove(tx: Tx, { workId, undoing }: StoredEdit<'moveVolume'>): Promise<Outcome> {
  const { own, others } = await volumeOf(tx, workId, undoing.volumeId)
  const locked = publishedAmong(own)
  if (locked) return refusedBy(tx, workId, locked.id, 'published')
  const position = waysBack(others, undoing).find((each) => isBetweenVolumes(others, each))
  if (!position || own.length === 0) return refusedBy(tx, workId, own[0]?.id ?? null, 'moved')
  await moveVolume(tx, workId, undoing.volumeId, position)
  return complete
}

/** The volume starts again where most of its chapters are now. */
export async function undoDissolve(tx: Tx, { workId, undoing }: StoredEdit<'dissolve'>): Promise<Outcome> {
  const { volumeId } = undoing
  const had = new Set(undoing.chapterIds)
  const [{ chapters }, slots] = [await orderOf(tx, workId), await trashedSlots(tx, workId)]
  if (chapters.some((chapter) => chapter.volumeId === volumeId)) return complete
  const present = groupBy(
    chapters.filter(({ id }) => had.has(id)),
    (chapter) => chapter.volumeId,
  )
  const [first] = [...present.values()].sort((a, b) => b.length - a.length)[0] ?? []
  const rest = first ? restOfVolume(chapters, first) : []
  // Chapters that are in no volume need not stand together, so those after its own stay out.
  const own = first?.volumeId ? rest : rest.slice(0, rest.findLastIndex(({ id }) => had.has(id)) + 1)
  const locked = publishedAmong(own)
  if (locked) return refusedBy(tx, workId, locked.id, 'published')
  const trashed = slots.filter((slot) => had.has(slot.id) || isInGap(slot.sortKey, [own[0] ?? slot, own.at(-1)]))
  await assign(tx, workId, own, trashed, volumeId)
  return complete
}

export function volumeHandlers(store: Store): HandlersOf<'volumes'> {
  return {
    'volumes.start': audited(
      store,
      'volume.start',
      async (tx, { workId, chapterId, title, volumeId: id = newId('volume') }) => {
        const order = await orderOf(tx, workId)
        const first = order.get(chapterId)
        if (order.chapters.some(({ volumeId }) => volumeId === id)) throw misuse('That volume is in the book.')
        await tx.db
          .insertInto('volumes')
          .values({ id, workId, title })
          .onConflict((conflict) => conflict.doNothing())
          .execute()
        const own = restOfVolume(order.chapters, first)
        const trashed = (await trashedSlots(tx, workId)).filter(
          ({ sortKey, volumeId }) =>
            volumeId === first.volumeId && isInGap(sortKey, [first, order.at(first.position + own.length)]),
        )
        await assign(tx, workId, own, trashed, id)
        return { id }
      },
    ),

    'volumes.rename': audited(store, 'volume.rename', (tx, { workId, volumeId, title }) =>
      setVolumeTitle(tx, workId, volumeId, title),
    ),

    'volumes.dissolve': audited(store, 'volume.dissolve', async (tx, { workId, volumeId }) => {
      const { own, others, ownTrashed } = await volumeOf(tx, workId, volumeId)
      const { position, volume } = firstOf(own)
      await assign(tx, workId, own, ownTrashed, others[position - 2]?.volumeId ?? null)
      const undoing = { volumeId, chapterIds: idsOf([...own, ...ownTrashed]) }
      return recordEdit(tx, workId, 'dissolve', { words: [volume ?? ''], count: own.length }, undoing)
    }),

    'volumes.move': audited(store, 'volume.move', async (tx, { workId, volumeId, position }) => {
      const { own, others } = await volumeOf(tx, workId, volumeId)
      const { position: from, sortKey, volume } = firstOf(own)
      if (position === from) return { outOfOrder: [] }
      const outOfOrder = await moveVolume(tx, workId, volumeId, position)
      const undoing = { volumeId, sortKey, previousId: others[from - 2]?.id, nextId: others[from - 1]?.id }
      const about = { words: [volume ?? ''], count: own.length }
      return { outOfOrder, ...(await recordEdit(tx, workId, 'moveVolume', about, undoing)) }
    }),
  }
}
