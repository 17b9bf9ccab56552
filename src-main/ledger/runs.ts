import type { Insertable } from 'kysely'
import { toFailure, type Failure } from '@shared/errors'
import { interruption } from '../store/activities'
import { hashOf, newId } from '../store/ids'
import type { Tables } from '../store/schema'
import type { Session, Store, Tx } from '../store/store'
import { seal } from './receipts'
import { keepingTexts } from './texts'

export interface Run {
  id: string
  workId: string | null
}

export async function startRun(
  session: Session,
  run: Omit<Insertable<Tables['runs']>, 'id'> & Pick<Run, 'workId'>,
  context?: GivenContext,
): Promise<Run> {
  const id = newId('run')
  await session.db
    .insertInto('runs')
    .values({ id, ...run })
    .execute()
  if (context && run.workId) await freezeContext(session, id, run.workId, context)
  return { id, workId: run.workId }
}

/** Ends a run, and seals it with its receipts. An accept's run names its decision. */
export async function endRun(tx: Tx, run: Run, failure: Failure | null, decisionId?: string): Promise<void> {
  const stopped = failure?.code === 'cancelled' || failure?.code === 'interrupted' ? failure.code : 'failed'
  await seal(tx, run, { state: failure ? stopped : 'completed', failure }, decisionId)
}

interface GivenContext {
  items: readonly object[]
  omitted: readonly object[]
  budget: number
}

/** Does `body` as one run, which ends as `body` does. Its `context` is frozen first. */
export async function inRun<T>(
  store: Store,
  { context, ...start }: Parameters<typeof startRun>[1] & { context?: GivenContext },
  body: (run: Run) => Promise<T>,
): Promise<T> {
  const run = await store.write(start.workId, (tx) => startRun(tx, start, context))
  const end = (failure: Failure | null) => store.write(run.workId, (tx) => endRun(tx, run, failure))
  const result = await body(run).catch(async (error: unknown) => {
    await end(toFailure(error))
    throw error
  })
  await end(null)
  return result
}

/** Keeps what a run was given, and what was left out, exactly as it was assembled. */
async function freezeContext(session: Session, runId: string, workId: string, context: GivenContext): Promise<void> {
  const text = JSON.stringify({ items: context.items, omitted: context.omitted })
  await (
    await keepingTexts(session, workId, [text])
  )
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
