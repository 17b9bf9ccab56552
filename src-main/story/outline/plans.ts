import type { HandlersOf } from '@shared/contract'
import type { Plan } from '@shared/contract/plans'
import { newId } from '../../store/ids'
import type { Session, Store, Tx } from '../../store/store'
import { orderOf } from '../manuscript/order'
import type { ChapterRef } from '../manuscript/texts'
import { planHistory } from './history'
import { assertFits, assertTarget, plansByOwner, setPlan, workPlans } from './versions'

/** The newest confirmed plan. `id` names this state of it, and is null for a chapter that never had any. */
export async function planOf(
  { db }: Session,
  { workId, chapterId }: ChapterRef,
): Promise<Plan & { id: string | null }> {
  const match = { workId, chapterId }
  const parts = await db
    .selectFrom('plans')
    .distinctOn('part')
    .select(['id', 'part', 'text', 'seq'])
    .where((eb) => eb.and(match))
    .orderBy('part')
    .orderBy('seq', 'desc')
    .execute()
  const notes = await db
    .selectFrom('draftNotes')
    .select(['id', 'text'])
    .where((eb) => eb.and(match))
    .orderBy('id')
    .execute()
  const textOf = (wanted: string) => parts.find(({ part }) => part === wanted)?.text ?? ''
  const [latest] = parts.sort((a, b) => b.seq - a.seq)
  return { id: latest?.id ?? null, beats: textOf('beats'), detail: textOf('detail'), notes }
}

export const setBeats = (tx: Tx, { workId, chapterId }: ChapterRef, beats: string): Promise<void> =>
  setPlan(tx, { workId, chapterId, part: 'beats' }, beats)

/** A note that the chapter already has is not added again. */
export async function addNote(tx: Tx, { workId, chapterId }: ChapterRef, text: string): Promise<void> {
  if ((await planOf(tx, { workId, chapterId })).notes.some((note) => note.text === text)) return
  await tx.db
    .insertInto('draftNotes')
    .values({ id: newId('note'), workId, chapterId, text })
    .execute()
}

export function planHandlers(store: Store): HandlersOf<'plans'> {
  const set: HandlersOf<'plans'>['plans.set'] = ({ text, ...target }) =>
    store.write(target.workId, async (tx) => {
      await assertTarget(tx, target)
      assertFits(target.part, text)
      await setPlan(tx, target, text)
    })

  return {
    async 'plans.get'(ref) {
      const { id, ...plan } = await planOf(store, ref)
      return plan
    },
    'plans.set': set,
    'plans.setBeats': ({ beats, ...ref }) => set({ ...ref, part: 'beats', text: beats }),
    'plans.ofWork': ({ workId }) => workPlans(store, workId),
    'plans.history': (target) => planHistory(store, target),
    async 'plans.stretch'({ workId, from, count }) {
      const chapters = (await orderOf(store, workId)).chapters.slice(from - 1, from - 1 + count)
      const ids = chapters.map(({ id }) => id)
      const volumeIds = [...new Set(chapters.flatMap(({ volumeId }) => volumeId ?? []))]
      return {
        beats: await plansByOwner(store, workId, 'beats', ids),
        details: await plansByOwner(store, workId, 'detail', ids),
        volumes: await plansByOwner(store, workId, 'volume', volumeIds),
      }
    },
    'plans.removeNote': ({ workId, chapterId, noteId }) =>
      store.write(workId, async (tx) => {
        await tx.db
          .deleteFrom('draftNotes')
          .where((eb) => eb.and({ id: noteId, workId, chapterId }))
          .execute()
      }),
  }
}
