import { sql } from 'kysely'
import type { HandlersOf } from '@shared/contract'
import { found } from '@shared/errors'
import { audited } from '../../ledger/audited'
import type { Session } from '../../store/store'
import { assertUnlocked } from '../../story/manuscript/editing'
import { orderOf } from '../../story/manuscript/order'
import { assertNumbersKept } from '../../story/manuscript/publishing'
import type { Services } from '../services'
import { insert, moveChapter } from './move'
import { mergeWithNext, splitChapter } from './split-merge'
import { restoreChapter, trashChapter } from './trash'

export function structureHandlers({ store, activities }: Services): HandlersOf<'structure'> {
  return {
    'structure.insert': audited(store, 'chapter.insert', async (tx, { workId, position, volumeId, ...chapter }) => ({
      id: await insert(tx, workId, position, chapter, volumeId),
    })),

    'structure.move': audited(store, 'chapter.move', (tx, { position, volumeId, ...ref }) =>
      moveChapter(tx, ref, position, volumeId),
    ),

    'structure.split': audited(store, 'chapter.split', (tx, { blockId, title, ...ref }) =>
      splitChapter(tx, ref, blockId, title),
    ),

    async 'structure.merge'({ nextId, ...ref }) {
      async function nextIn(session: Session) {
        const order = await orderOf(session, ref.workId)
        const next = order.at(order.get(ref.chapterId).position + 1)
        return found(next?.id === (nextId ?? next?.id) ? next : null, 'next chapter')
      }
      await activities.stop((await nextIn(store)).id)
      return audited(store, 'chapter.merge', async (tx) => mergeWithNext(tx, ref, await nextIn(tx)))(ref)
    },

    'structure.setKind': audited(store, 'chapter.kind', async (tx, { kind, ...ref }) => {
      await assertUnlocked(tx, ref)
      const before = await orderOf(tx, ref.workId)
      await tx.db.updateTable('chapters').set({ kind }).where('id', '=', ref.chapterId).execute()
      assertNumbersKept(before, await orderOf(tx, ref.workId))
    }),

    async 'structure.delete'(ref) {
      await activities.stop(ref.chapterId)
      return audited(store, 'chapter.delete', trashChapter)(ref)
    },

    'structure.restore': audited(store, 'chapter.restore', restoreChapter),

    async 'structure.trash'({ workId }) {
      const rows = await store.db
        .selectFrom('chapters')
        .select(['id', 'title', 'length', 'trashed'])
        .select(
          sql<string>`left(coalesce(
            (SELECT nullif(plain, '') FROM chapter_texts WHERE chapter_id = chapters.id),
            (SELECT text FROM plans p WHERE (p.work_id, p.chapter_id, part) = (chapters.work_id, chapters.id, 'beats')
              ORDER BY seq DESC LIMIT 1),
            ''), 40)`.as('opening'),
        )
        .where('workId', '=', workId)
        .where('trashed', 'is not', null)
        .execute()
      return rows
        .filter(({ trashed }) => !trashed?.merged)
        .map(({ trashed, ...chapter }) => ({ ...chapter, at: trashed?.at ?? '' }))
        .sort((a, b) => b.at.localeCompare(a.at))
    },
  }
}
