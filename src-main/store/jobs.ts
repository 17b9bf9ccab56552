import type { Updateable } from 'kysely'
import type { JobKind } from '@shared/contract/jobs'
import { found, FubiError, toFailure } from '@shared/errors'
import type { Activities } from './activities'
import { newId } from './ids'
import { JobSteps } from './job-steps'
import type { Tables } from './schema'
import type { Store, Tx } from './store'

export interface JobControl {
  signal: AbortSignal
  /** Records progress, and throws if the job has been cancelled. */
  progress: (done: number, total: number) => Promise<void>
}

type Body<Input> = (job: JobSteps, input: Input) => Promise<unknown>
/** Starts a job and returns its id at once. */
export type StartJob<Input> = (job: { workId: string; label: string }, input: Input) => Promise<string>

const pause = new FubiError('cancelled', 'Paused by the author.')

/** Long work as rows that show its progress, let it be stopped and record its end. */
export class Jobs {
  readonly #bodies = new Map<JobKind, Body<never>>()
  readonly #sittings = new Map<string, { steps?: JobSteps; ended: Promise<unknown> }>()

  constructor(
    private readonly store: Store,
    private readonly activities: Activities,
  ) {}

  /** Runs a job that is all or nothing, and that its caller waits for. */
  async run<T>(job: { kind: JobKind; label: string }, body: (control: JobControl) => Promise<T>): Promise<T> {
    return this.#sit(await this.#insert(job), body)
  }

  /** Declares a kind of durable job. On a resume its body runs again, with the same input, which must be JSON. */
  define<Input>(kind: JobKind, body: Body<Input>): StartJob<Input> {
    this.#bodies.set(kind, body)
    return async (job, input) => {
      const id = await this.#insert({ ...job, kind, input: JSON.stringify(input) })
      await this.resume(id)
      return id
    }
  }

  async resume(id: string): Promise<void> {
    const row = await this.store.db.selectFrom('jobs').selectAll().where('id', '=', id).executeTakeFirst()
    const { kind, workId, input, state } = found(row, 'job')
    const body = this.#bodies.get(kind)
    if (!body || !workId || state === 'cancelled') throw new FubiError('already_decided', 'This job cannot be resumed.')
    if (this.#sittings.has(id)) return

    const sitting: { steps?: JobSteps; ended: Promise<unknown> } = { ended: Promise.resolve() }
    this.#sittings.set(id, sitting)
    await new Promise<void>((begun) => {
      sitting.ended = this.#sit(id, async ({ signal, progress }) => {
        sitting.steps = new JobSteps(this.store, id, workId, signal, progress)
        await this.store.db.deleteFrom('jobSteps').where('jobId', '=', id).where('failure', 'is not', null).execute()
        begun()
        await body(sitting.steps, input as never)
      })
        // The job's row has the failure.
        .catch(() => undefined)
        .finally(() => {
          this.#sittings.delete(id)
          begun()
        })
    })
  }

  /** For a kind of job of which a second would pay for the first one's steps again. */
  async assertNoneUnfinished(kind: JobKind, workId: string): Promise<void> {
    const unfinished = await this.store.db
      .selectFrom('jobs')
      .select('id')
      .where((eb) => eb.and({ kind, workId }))
      .where('state', 'not in', ['done', 'cancelled'])
      .executeTakeFirst()
    if (unfinished)
      throw new FubiError('job_unfinished', 'The last such job is unfinished. Resume it or cancel it first.')
  }

  async pause(id: string): Promise<void> {
    this.#sittings.get(id)?.steps?.halt(pause)
    await this.#update(id, { state: 'pausing' }, ['running'])
  }

  /** Stops the job for good. What its finished steps made is kept. */
  async cancel(id: string): Promise<void> {
    await this.activities.stop(id)
    await this.#update(id, { state: 'cancelled' }, ['paused', 'failed', 'interrupted'])
    await this.store.write(null, async (tx) => {
      await tx.db.deleteFrom('jobSteps').where('jobId', '=', id).where('failure', 'is not', null).execute()
    })
  }

  async ended(id: string): Promise<void> {
    await this.#sittings.get(id)?.ended
  }

  #sit<T>(id: string, body: (control: JobControl) => Promise<T>): Promise<T> {
    return this.activities.run(id, async (signal) => {
      await this.#update(id, { state: 'running', failure: null })
      try {
        const progress = (done: number, total: number) =>
          this.#update(id, { done, total }).then(() => signal.throwIfAborted())
        const result = await body({ signal, progress })
        await this.#update(id, { state: 'done' })
        return result
      } catch (error) {
        const cause: unknown = signal.aborted ? signal.reason : error
        const failure = toFailure(cause)
        if (cause === pause) await this.#update(id, { state: 'paused' })
        else if (failure.code === 'cancelled' || failure.code === 'interrupted')
          await this.#update(id, { state: failure.code })
        else await this.#update(id, { state: 'failed', failure: JSON.stringify(failure) })
        throw cause
      }
    })
  }

  async #insert(job: { kind: JobKind; label: string; workId?: string; input?: string }): Promise<string> {
    const id = newId('job')
    await this.store.db
      .insertInto('jobs')
      .values({ id, ...job })
      .execute()
    return id
  }

  #update(id: string, values: Updateable<Tables['jobs']>, from?: Updateable<Tables['jobs']>['state'][]): Promise<void> {
    return this.store.write(null, async (tx) => {
      const update = tx.db.updateTable('jobs').set(values).where('id', '=', id)
      await (from ? update.where('state', 'in', from as never[]) : update).execute()
    })
  }
}

export async function closeAbandonedJobs(tx: Tx): Promise<void> {
  await tx.db.updateTable('jobs').set({ state: 'interrupted' }).where('state', 'in', ['running', 'pausing']).execute()
}
