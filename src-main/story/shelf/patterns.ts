import type { Handlers } from '@shared/contract'
import type { Pattern } from '@shared/contract/shelf'
import { found, invalid } from '@shared/errors'
import { audited } from '../../ledger/audited'
import { recordRuling } from '../../ledger/decisions'
import type { Session, Store, Tx } from '../../store/store'
import { orderOf } from '../manuscript/order'
import type { ChapterRef } from '../manuscript/texts'

const ofBound = ({ db }: Session, workId: string) =>
  db
    .selectFrom('patterns as p')
    .innerJoin('shelfItems as i', 'i.id', 'p.itemId')
    .innerJoin('shelfBindings as b', 'b.itemId', 'i.id')
    .select(['p.id', 'p.kind', 'p.name', 'p.method', 'p.quote', 'p.heading', 'p.state', 'i.title'])
    .where('b.workId', '=', workId)
    .where('i.removed', '=', false)
    .orderBy('p.id')

/** The confirmed patterns that the author has chosen for a chapter, from the references that are still bound. */
export const patternsFor = (session: Session, { workId, chapterId }: ChapterRef) =>
  ofBound(session, workId)
    .innerJoin('chapterPatterns as c', 'c.patternId', 'p.id')
    .where('c.chapterId', '=', chapterId)
    .where('p.state', '=', 'confirmed')
    .execute()

async function boundPatterns(tx: Tx, workId: string, ids: string[]) {
  const rows = await ofBound(tx, workId).where('p.id', 'in', ids).execute()
  return found(rows.length === new Set(ids).size ? rows : null, 'pattern')
}

type Methods = 'list' | 'decide' | 'revise' | 'chosen' | 'choose'

export function patternHandlers(store: Store): Pick<Handlers, `patterns.${Methods}`> {
  return {
    'patterns.list': async ({ workId }) =>
      (await ofBound(store, workId).where('p.state', '<>', 'declined').execute()).map(
        ({ state, ...pattern }): Pattern => ({ ...pattern, confirmed: state === 'confirmed' }),
      ),

    'patterns.decide': ({ workId, ids, state }) =>
      store.write(null, async (tx) => {
        for (const { id: subjectId } of await boundPatterns(tx, workId, ids))
          if (state !== 'pending')
            await recordRuling(tx, state === 'confirmed' ? 'confirm' : 'decline', { workId, subjectId })
        await tx.db.updateTable('patterns').set({ state }).where('id', 'in', ids).execute()
      }),

    'patterns.revise': ({ workId, patternId, ...words }) =>
      store.write(null, async (tx) => {
        await boundPatterns(tx, workId, [patternId])
        await tx.db.updateTable('patterns').set(words).where('id', '=', patternId).execute()
      }),

    'patterns.chosen': async (ref) => (await patternsFor(store, ref)).map(({ id }) => id),

    'patterns.choose': audited(store, 'pattern.choose', async (tx, { chosen, ...choice }) => {
      ;(await orderOf(tx, choice.workId)).get(choice.chapterId)
      const [pattern] = await boundPatterns(tx, choice.workId, [choice.patternId])
      if (chosen && pattern?.state !== 'confirmed') throw invalid('pattern_unconfirmed', 'Confirm the pattern first.')
      await tx.db
        .deleteFrom('chapterPatterns')
        .where((eb) => eb.and(choice))
        .execute()
      if (chosen) await tx.db.insertInto('chapterPatterns').values(choice).execute()
    }),
  }
}
