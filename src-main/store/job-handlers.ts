import { sql } from 'kysely'
import { jsonArrayFrom } from 'kysely/helpers/postgres'
import type { HandlersOf } from '@shared/contract'
import { takesAnyModel } from '@shared/contract/jobs'
import { found, misuse } from '@shared/errors'
import { withModel } from './chosen-model'
import type { Jobs } from './jobs'
import type { Session, Store } from './store'

export const jobRows = ({ db }: Pick<Session, 'db'>) =>
  db
    .selectFrom('jobs')
    .select(['id', 'workId', 'kind', 'label', 'state', 'done', 'total', 'failure', 'createdAt'])
    .select((eb) => [
      sql<boolean>`input IS NOT NULL`.as('durable'),
      jsonArrayFrom(
        eb
          .selectFrom('jobSteps')
          .select((step) => ['jobSteps.label', step.ref('jobSteps.failure').$notNull().as('failure')])
          .whereRef('jobId', '=', 'jobs.id')
          .where('jobSteps.failure', 'is not', null),
      ).as('failedSteps'),
    ])
    .orderBy('id', 'desc')

const isOpen = sql<boolean>`(state IN ('running', 'pausing') OR input IS NOT NULL AND (
  state IN ('paused', 'failed', 'interrupted')
  OR EXISTS (SELECT FROM job_steps WHERE job_id = jobs.id AND job_steps.failure IS NOT NULL)))`

export function jobHandlers(store: Store, jobs: Jobs): HandlersOf<'jobs'> {
  return {
    'jobs.list': ({ open, ...match }) =>
      jobRows(store)
        .where((eb) => eb.and(match))
        .$if(open, (rows) => rows.where(isOpen))
        .limit(200)
        .execute(),
    async 'jobs.wait'({ jobId }) {
      await jobs.ended(jobId)
      return found(await jobRows(store).where('id', '=', jobId).executeTakeFirst(), 'job')
    },
    'jobs.pause': ({ jobId }) => jobs.pause(jobId),
    async 'jobs.resume'({ jobId, route }) {
      if (route && !takesAnyModel(found(await jobRows(store).where('id', '=', jobId).executeTakeFirst(), 'job')))
        throw misuse('This job cannot be given another model.')
      await withModel(store, route, () => jobs.resume(jobId))
    },
    'jobs.cancel': ({ jobId }) => jobs.cancel(jobId),
  }
}
