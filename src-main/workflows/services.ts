import type { AgentRunner } from '../agents/runner'
import type { Activities } from '../store/activities'
import type { Jobs } from '../store/jobs'
import type { Store, Tx } from '../store/store'
import type { CandidateRow } from '../story/candidates/candidates'

/** The tasks that a worker thread can run, by name. `off-thread.ts` lists them. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface OffThreadTasks {}

export type RunOffThread = <Name extends keyof OffThreadTasks>(
  name: Name,
  input: Parameters<OffThreadTasks[Name]>[0],
  signal?: AbortSignal,
) => Promise<Awaited<ReturnType<OffThreadTasks[Name]>>>

/** What workflows work with. A chapter has one activity at a time, keyed by its id. */
export interface Services {
  store: Store
  logsFolder: string
  runner: AgentRunner
  activities: Activities
  jobs: Jobs
  offThread: RunOffThread
  /** Runs the checks that need no model on a draft that has just been finished. */
  checkLocally: (tx: Tx, draft: CandidateRow) => Promise<unknown>
}
