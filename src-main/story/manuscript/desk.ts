import { sql, type Updateable } from 'kysely'
import type { HandlersOf } from '@shared/contract'
import type { Tables } from '../../store/schema'
import type { Session, Store, Tx } from '../../store/store'
import { rosterOf } from '../kinds/entities/roster'
import { outputSince } from './output'
import { keepFieldLosses } from './removals'
import { workOf } from './works'

type Desk = Omit<Updateable<Tables['desks']>, 'workId'>

const deskOf = ({ db }: Session, workId: string) => db.selectFrom('desks').where('workId', '=', workId)

async function updateDesk(tx: Tx, workId: string, values: Desk): Promise<void> {
  await workOf(tx, workId)
  await tx.db
    .insertInto('desks')
    .values({ workId, ...values })
    .onConflict((conflict) => conflict.column('workId').doUpdateSet(values))
    .execute()
}

export const scratchpadOf = async (session: Session, workId: string): Promise<string> =>
  (await deskOf(session, workId).select('scratchpad').executeTakeFirst())?.scratchpad ?? ''

export async function setScratchpad(tx: Tx, workId: string, text: string): Promise<void> {
  await keepFieldLosses(tx, { workId, part: 'scratchpad' }, await scratchpadOf(tx, workId), text)
  await updateDesk(tx, workId, { scratchpad: text })
}

const taughtWords = async (session: Session, workId: string): Promise<string[]> =>
  (await deskOf(session, workId).select('words').executeTakeFirst())?.words ?? []

export function deskHandlers(store: Store): Omit<HandlersOf<'serial' | 'scratchpad' | 'spelling'>, 'serial.attention'> {
  return {
    async 'serial.get'({ workId }) {
      const { chapterLength } = await workOf(store, workId)
      const desk = await deskOf(store, workId).select('dailyTarget').executeTakeFirst()
      const { buffer } = await store.db
        .selectFrom('chapters')
        .select(sql<number>`count(*)`.as('buffer'))
        .where((eb) => eb.and({ workId, status: 'accepted' }).and('trashed', 'is', null).and('kind', '<>', 'front'))
        .where(sql<boolean>`NOT EXISTS (SELECT FROM publications WHERE chapter_id = id)`)
        .executeTakeFirstOrThrow()
      // Until the author says otherwise, a chapter a day.
      return { dailyTarget: desk?.dailyTarget ?? chapterLength, buffer }
    },
    'serial.setTarget': ({ workId, dailyTarget }) =>
      store.write(workId, (tx) => updateDesk(tx, workId, { dailyTarget })),
    'serial.output': ({ workId, since = '' }) => outputSince(store, workId, since),

    'scratchpad.get': ({ workId }) => scratchpadOf(store, workId),
    'scratchpad.set': ({ workId, text }) => store.write(workId, (tx) => setScratchpad(tx, workId, text)),

    'spelling.words': async ({ workId }) => ({
      names: (await rosterOf(store, workId)).names,
      taught: await taughtWords(store, workId),
    }),
    'spelling.teach': ({ workId, word, known }) =>
      store.write(workId, async (tx) => {
        const others = (await taughtWords(tx, workId)).filter((each) => each !== word)
        await updateDesk(tx, workId, { words: known ? [...others, word] : others })
      }),
  }
}
