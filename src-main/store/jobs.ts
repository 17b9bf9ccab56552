import type { Updateable } from 'kysely'
import type { HandlersOf } from '@shared/contract'
import type { Job } from '@shared/contract/library'
import { toFailure } from '@shared/errors'
import type { Activities } from './activities'
import { newId } from './ids'
import type { Tables } from './schema'
import type { Store, Tx } from './store'

export interface JobControl {
  signal: AbortSignal
  /** Records progress, and throws if the job has been cancelled. */
  progress: (done: number, total: number) => Promise<void>
}

/** Runs `body` as a job: a row that shows its progress, lets it be cancelled and records its end. */
export async function runJob<T>(
  { store, activities }: { store: Store; activities: Activities },
  job: Pick<Job, 'kind' | 'label'>,
  body: (control: JobControl) => Promise<T>,
): Promise<T> {
  const id = newId('job')
  const update = (values: Updateable<Tables['jobs']>) =>
    store.write(null, async (tx) => {
      await tx.db
        .insertInto('jobs')
        .values({ id, ...job })
        .onConflict((conflict) => conflict.column('id').doUpdateSet(values))
        .execute()
      tx.changed('jobs')
    })

  return activities.run(id, async (signal) => {
    await update({ state: 'running' })
    try {
      const progress = (done: number, total: number) => update({ done, total }).then(() => signal.throwIfAborted())
      const result = await body({ signal, progress })
      await update({ state: 'done' })
      return result
    } catch (error) {
      const failure = toFailure(signal.aborted ? signal.reason : error)
      const state = failure.code === 'cancelled' || failure.code === 'interrupted' ? failure.code : 'failed'
      await update({ state, failure: JSON.stringify(failure) })
      throw signal.aborted ? signal.reason : error
    }
  })
}

export async function closeAbandonedJobs(tx: Tx): Promise<void> {
  await tx.db.updateTable('jobs').set({ state: 'interrupted' }).where('state', '=', 'running').execute()
}

export function jobHandlers(store: Store, activities: Activities): HandlersOf<'jobs'> {
  return {
    'jobs.running': () =>
      store.db
        .selectFrom('jobs')
        .select(['id', 'kind', 'label', 'done', 'total'])
        .where('state', '=', 'running')
        .orderBy('id')
        .execute(),
    'jobs.cancel': ({ jobId }) => activities.stop(jobId),
  }
}
