import type { Insertable } from 'kysely'
import { toFailure, type Failure } from '@shared/errors'
import { interruption } from '../store/activities'
import { hashOf, newId } from '../store/ids'
import type { Tables } from '../store/schema'
import { jsonOrNull, type Session, type Tx } from '../store/store'
import { keepTexts } from './texts'

export interface Run {
  id: string
  workId: string | null
}

export async function startRun(
  { db }: Session,
  run: Omit<Insertable<Tables['runs']>, 'id'> & Pick<Run, 'workId'>,
): Promise<Run> {
  const id = newId('run')
  await db
    .insertInto('runs')
    .values({ id, ...run })
    .execute()
  return { id, workId: run.workId }
}

export async function endRun({ db }: Session, run: Run, failure: Failure | null): Promise<void> {
  const stopped = failure?.code === 'cancelled' || failure?.code === 'interrupted' ? failure.code : 'failed'
  await db
    .insertInto('runEnds')
    .values({ runId: run.id, workId: run.workId, state: failure ? stopped : 'completed', failure: jsonOrNull(failure) })
    .execute()
}

/** Does `body` as one run, which ends as `body` does. */
export async function inRun<T>(
  session: Session,
  start: Parameters<typeof startRun>[1],
  body: (run: Run) => Promise<T>,
): Promise<T> {
  const run = await startRun(session, start)
  const result = await body(run).catch(async (error: unknown) => {
    await endRun(session, run, toFailure(error))
    throw error
  })
  await endRun(session, run, null)
  return result
}

/** Keeps what a run was given, and what was left out, exactly as it was assembled. */
export async function freezeContext(
  tx: Tx,
  runId: string,
  workId: string,
  context: { items: readonly object[]; omitted: readonly object[]; budget: number },
): Promise<void> {
  const text = JSON.stringify({ items: context.items, omitted: context.omitted })
  await keepTexts(tx, workId, [text])
  await tx.db
    .insertInto('frozenContexts')
    .values({ runId, workId, hash: hashOf(text), budget: context.budget })
    .execute()
}

/** Ends the runs, and their calls, that a crash left open. Such a call is taken to have cost what was quoted. */
export async function closeAbandonedRuns(tx: Tx): Promise<void> {
  const failure = toFailure(interruption())
  const runs = await tx.db
    .selectFrom('runs')
    .leftJoin('runEnds', 'runEnds.runId', 'runs.id')
    .select(['runs.id', 'runs.workId'])
    .where('runEnds.runId', 'is', null)
    .execute()
  for (const run of runs) {
    await tx.db
      .insertInto('callEnds')
      .columns(['callId', 'workId', 'failure', 'costMicros', 'estimated'])
      .expression((eb) =>
        eb
          .selectFrom('calls')
          .select([
            'id',
            'workId',
            eb.val(JSON.stringify(failure)).as('failure'),
            'quotedMicros',
            eb.lit(true).as('estimated'),
          ])
          .where('runId', '=', run.id),
      )
      .onConflict((conflict) => conflict.doNothing())
      .execute()
    await endRun(tx, run, failure)
  }
}
