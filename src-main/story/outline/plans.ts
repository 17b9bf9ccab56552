import type { HandlersOf } from '@shared/contract'
import type { Plan } from '@shared/contract/plans'
import { newId } from '../../store/ids'
import type { Session, Store, Tx } from '../../store/store'
import { orderOf } from '../manuscript/order'
import type { ChapterRef } from '../manuscript/texts'

/** `id` names this state of the beats; it is null for a chapter that never had any. */
export async function planOf(
  { db }: Session,
  { workId, chapterId }: ChapterRef,
): Promise<Plan & { id: string | null }> {
  const match = { workId, chapterId }
  const latest = await db
    .selectFrom('plans')
    .select(['id', 'beats'])
    .where((eb) => eb.and(match))
    .orderBy('seq', 'desc')
    .limit(1)
    .executeTakeFirst()
  const notes = await db
    .selectFrom('draftNotes')
    .select(['id', 'text'])
    .where((eb) => eb.and(match))
    .orderBy('id')
    .execute()
  return { id: latest?.id ?? null, beats: latest?.beats ?? '', notes }
}

export async function setBeats(tx: Tx, { workId, chapterId }: ChapterRef, beats: string): Promise<void> {
  if ((await planOf(tx, { workId, chapterId })).beats === beats) return
  await tx.db
    .insertInto('plans')
    .values({ id: newId('plan'), workId, chapterId, beats })
    .execute()
  tx.changed('plans', chapterId)
}

/** A note that the chapter already has is not added again. */
export async function addNote(tx: Tx, { workId, chapterId }: ChapterRef, text: string): Promise<void> {
  if ((await planOf(tx, { workId, chapterId })).notes.some((note) => note.text === text)) return
  await tx.db
    .insertInto('draftNotes')
    .values({ id: newId('note'), workId, chapterId, text })
    .execute()
  tx.changed('plans', chapterId)
}

export function planHandlers(store: Store): HandlersOf<'plans'> {
  return {
    async 'plans.get'(ref) {
      const { beats, notes } = await planOf(store, ref)
      return { beats, notes }
    },
    'plans.setBeats': ({ workId, chapterId, beats }) =>
      store.write(workId, async (tx) => {
        const { id } = (await orderOf(tx, workId)).get(chapterId)
        await setBeats(tx, { workId, chapterId: id }, beats)
      }),
    'plans.removeNote': ({ workId, chapterId, noteId }) =>
      store.write(workId, async (tx) => {
        await tx.db
          .deleteFrom('draftNotes')
          .where((eb) => eb.and({ id: noteId, workId, chapterId }))
          .execute()
        tx.changed('plans', chapterId)
      }),
  }
}
