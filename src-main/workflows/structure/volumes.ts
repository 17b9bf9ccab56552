import { generateNKeysBetween } from 'fractional-indexing'
import type { HandlersOf } from '@shared/contract'
import { found, invalid, misuse } from '@shared/errors'
import { audited } from '../../ledger/audited'
import { changedIn } from '../../store/chapter-cache'
import { newId } from '../../store/ids'
import type { Store, Tx } from '../../store/store'
import { assertUnlocked } from '../../story/manuscript/editing'
import { orderOf, type OrderedChapter } from '../../story/manuscript/order'
import { setVolumeTitle } from '../../story/manuscript/titles'
import { moving } from './placing'

async function assertAllUnlocked(tx: Tx, workId: string, chapters: readonly OrderedChapter[]): Promise<void> {
  for (const { id } of chapters) await assertUnlocked(tx, { workId, chapterId: id })
}

/** A volume that this leaves empty keeps its row, and with it its outline. */
async function assign(tx: Tx, workId: string, chapters: OrderedChapter[], volumeId: string | null): Promise<void> {
  await assertAllUnlocked(tx, workId, chapters)
  const ids = chapters.map(({ id }) => id)
  await tx.db.updateTable('chapters').set({ volumeId }).where('id', 'in', ids).execute()
  changedIn(tx, 'chapters', ids)
}

async function volumeOf(tx: Tx, workId: string, volumeId: string) {
  const { chapters } = await orderOf(tx, workId)
  const own = chapters.filter((chapter) => chapter.volumeId === volumeId)
  return {
    own,
    others: chapters.filter((chapter) => chapter.volumeId !== volumeId),
    start: found(own[0], 'volume').position,
  }
}

export function volumeHandlers(store: Store): HandlersOf<'volumes'> {
  return {
    'volumes.start': audited(
      store,
      'volume.start',
      async (tx, { workId, chapterId, title, volumeId: id = newId('volume') }) => {
        const order = await orderOf(tx, workId)
        const { position, volumeId: was } = order.get(chapterId)
        const rest = order.chapters.slice(position - 1)
        const end = rest.findIndex(({ volumeId }) => volumeId !== was)
        if (order.chapters.some(({ volumeId }) => volumeId === id)) throw misuse('That volume is in the book.')
        await tx.db
          .insertInto('volumes')
          .values({ id, workId, title })
          .onConflict((conflict) => conflict.doNothing())
          .execute()
        await assign(tx, workId, end < 0 ? rest : rest.slice(0, end), id)
        return { id }
      },
    ),

    'volumes.rename': audited(store, 'volume.rename', (tx, { workId, volumeId, title }) =>
      setVolumeTitle(tx, workId, volumeId, title),
    ),

    'volumes.dissolve': audited(store, 'volume.dissolve', async (tx, { workId, volumeId }) => {
      const { own, others, start } = await volumeOf(tx, workId, volumeId)
      await assign(tx, workId, own, others[start - 2]?.volumeId ?? null)
    }),

    'volumes.move': audited(store, 'volume.move', async (tx, { workId, volumeId, position }) => {
      const { own, others, start } = await volumeOf(tx, workId, volumeId)
      if (position === start) return { outOfOrder: [] }
      const [previous, next] = [others[position - 2], others[position - 1]]
      if (position > others.length + 1 || (previous?.volumeId && previous.volumeId === next?.volumeId))
        throw invalid('volume_parted', 'A volume can only go between two others, or at either end.')
      await assertAllUnlocked(tx, workId, own)
      const keys = generateNKeysBetween(previous?.sortKey ?? null, next?.sortKey ?? null, own.length)
      const ids = own.map(({ id }) => id)
      const outOfOrder = await moving(tx, workId, ids, async () => {
        for (const [at, id] of ids.entries())
          await tx.db.updateTable('chapters').set({ sortKey: keys[at] }).where('id', '=', id).execute()
        changedIn(tx, 'chapters', ids)
      })
      return { outOfOrder }
    }),
  }
}
