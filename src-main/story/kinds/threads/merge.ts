import { sql } from 'kysely'
import type { Args } from '@shared/contract'
import { found, FubiError } from '@shared/errors'
import type { Tx } from '../../../store/store'
import { orderOf } from '../../manuscript/order'
import { inStoryOrder, setRetracted, stampColumns } from '../../memory/stamps'
import { keptStanding } from '../../memory/standing-cache'
import { addStep, waitsForItself } from './threads'

/** The later planting becomes a touch. Of two first windows the kept thread's holds, and of two payoffs the earlier. */
export async function mergeThreads(tx: Tx, { workId, threadId, intoId }: Args<'threads.merge'>): Promise<void> {
  const [threads, byPlace] = [await keptStanding(tx, workId, 'threads'), inStoryOrder(await orderOf(tx, workId))]
  const rowOf = (wanted: string) =>
    found(
      threads.find(({ id }) => id === wanted),
      'thread',
    )
  const [gone, kept] = [rowOf(threadId), rowOf(intoId)]
  if (gone === kept) throw new FubiError('circular', 'A thread cannot be merged into itself.')
  const [first, second] = byPlace(gone, kept) < 0 ? [gone, kept] : [kept, gone]

  const steps = (await keptStanding(tx, workId, 'threadSteps')).filter((step) =>
    [threadId, intoId].includes(step.threadId),
  )
  const hasWindow = steps.some((step) => step.threadId === intoId && step.step === 'scheduled')
  const doubled = [
    ...steps.filter((step) => hasWindow && step.threadId === threadId && step.step === 'scheduled'),
    ...steps
      .filter(({ step }) => step === 'closed')
      .sort(byPlace)
      .slice(1),
  ]
  await setRetracted(tx, workId, [threadId, ...doubled.map(({ id }) => id)], true)
  await tx.db.updateTable('threadSteps').set({ threadId: intoId }).where('threadId', '=', threadId).execute()
  if (second.chapterId) await addStep(tx, workId, { threadId: intoId, step: 'touched', note: second.note }, second)

  const joined = (a: string[], b: string[]) =>
    [...new Set([...a, ...b])].filter((id) => id !== threadId && id !== intoId)
  await tx.db
    .updateTable('threads')
    .set({
      ...stampColumns(first),
      note: first.note,
      payoff: [...new Set([kept.payoff, gone.payoff])].filter(Boolean).join('\n'),
      importance: gone.importance === 'major' ? 'major' : kept.importance,
      entityIds: joined(kept.entityIds, gone.entityIds),
      needs: joined(kept.needs, gone.needs),
    })
    .where('id', '=', intoId)
    .execute()
  for (const { id, needs } of threads.filter(({ id, needs }) => id !== intoId && needs.includes(threadId)))
    await tx.db
      .updateTable('threads')
      .set({ needs: [...joined(needs, []), intoId] })
      .where('id', '=', id)
      .execute()
  // What waits to be confirmed goes to the kept thread too.
  await tx.db
    .updateTable('proposals')
    .set({ change: sql`jsonb_set(change::jsonb, '{threadId}', to_jsonb(${intoId}::text))` })
    .where((eb) => eb.and({ workId, state: 'pending' }))
    .where(sql`change ->> 'threadId'`, '=', threadId)
    .execute()
  if (await waitsForItself(tx, workId, intoId))
    throw new FubiError('circular', 'A thread cannot wait for itself, or for one that waits for it.')
}
