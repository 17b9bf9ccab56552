import type { AgentRunner } from '../agents/runner'
import type { Activities } from '../store/activities'
import type { Store } from '../store/store'

/** What the steps of the chapter loop work with. A chapter has one activity at a time, keyed by its id. */
export interface Services {
  store: Store
  runner: AgentRunner
  activities: Activities
}
