import type { Args, Handlers } from '@shared/contract'
import type { Session, Store, Tx } from '../../store/store'
import { orderOf } from '../../story/manuscript/order'

/** The ids of the entities and threads that the author has pinned to a chapter's context, and kept out of it. */
export type Choices = Record<'pinned' | 'excluded', string[]>

export async function choicesOf({ db }: Session, chapterId: string | undefined): Promise<Choices> {
  const rows = chapterId
    ? await db.selectFrom('contextChoices').selectAll().where('chapterId', '=', chapterId).orderBy('targetId').execute()
    : []
  const idsOf = (wanted: string) => rows.filter(({ choice }) => choice === wanted).map(({ targetId }) => targetId)
  return { pinned: idsOf('pinned'), excluded: idsOf('excluded') }
}

/** Pins an entity or a thread to a chapter's context, or keeps it out. A null `choice` does neither. */
async function choose(tx: Tx, { workId, targetId, choice, ...ref }: Args<'context.choose'>): Promise<void> {
  const chapterId = (await orderOf(tx, workId)).get(ref.chapterId).id
  await tx.db
    .deleteFrom('contextChoices')
    .where((eb) => eb.and({ chapterId, targetId }))
    .execute()
  if (choice) await tx.db.insertInto('contextChoices').values({ workId, chapterId, targetId, choice }).execute()
}

export const contextHandlers = (store: Store): Pick<Handlers, 'context.choose'> => ({
  'context.choose': (choice) => store.write(choice.workId, (tx) => choose(tx, choice)),
})
