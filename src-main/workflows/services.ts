import type { AgentRunner } from '../agents/runner'
import type { Activities } from '../store/activities'
import type { Jobs } from '../store/jobs'
import type { Store } from '../store/store'
import type { RunOffThread } from './off-thread'

/** What workflows work with. A chapter has one activity at a time, keyed by its id. */
export interface Services {
  store: Store
  logsFolder: string
  runner: AgentRunner
  activities: Activities
  jobs: Jobs
  offThread: RunOffThread
}
