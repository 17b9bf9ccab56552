import type { Bridge, Handlers } from '@shared/contract'
import { AgentRunner } from './agents/runner'
import { dispatcherOf } from './dispatcher'
import type { Fetch } from './gateway/adapters/adapter'
import { Gateway, type Timing } from './gateway/gateway'
import { Keys } from './gateway/keys'
import { providerHandlers } from './gateway/providers'
import { spendingHandlers } from './gateway/spending'
import { closeAbandonedRuns } from './ledger/runs'
import { Activities } from './store/activities'
import { jobHandlers } from './store/job-handlers'
import { closeAbandonedJobs, Jobs } from './store/jobs'
import { openLibrary, type LibraryLocation } from './store/library'
import { preferenceHandlers } from './store/preferences'
import { storyHandlers } from './story/handlers'
import { recoverCandidates } from './workflows/candidates/candidates'
import { draftHandlers } from './workflows/drafting/handlers'
import { quoter } from './workflows/drafting/quote'
import { exchangeHandlers } from './workflows/exchange/handlers'
import type { RunOffThread } from './workflows/off-thread'
import { memoryHandlers } from './workflows/memory/handlers'
import { reviewHandlers } from './workflows/review/handlers'
import { writingHandlers } from './workflows/writing/handlers'
import { steeringHandlers } from './workflows/steering/handlers'
import { craftHandlers } from './workflows/craft/handlers'
import { planningHandlers } from './workflows/planning/handlers'
import { safetyHandlers } from './workflows/safety/handlers'
import { parsingHandlers } from './workflows/parsing/handlers'
import { ledgerHandlers } from './workflows/ledger/handlers'

/** What a host hands to the app. */
export interface Platform extends LibraryLocation {
  fetch: Fetch
  offThread: RunOffThread
  timing?: Timing
}

export interface App extends Bridge {
  /** Winds up streams, checks and jobs, keeping what they have, and starts no more. */
  interrupt: () => Promise<void>
  /** Interrupts, then lets go of the library. */
  close: () => Promise<void>
}

/** The composition root: opens a library, mends what a crash left open, and wires the rest. */
export async function openApp(platform: Platform): Promise<App> {
  const library = await openLibrary(platform)
  const { store, logsFolder } = library
  try {
    await store.write(null, async (tx) => {
      await recoverCandidates(tx)
      await closeAbandonedRuns(tx)
      await closeAbandonedJobs(tx)
    })
  } catch (error) {
    await library.close()
    throw error
  }

  const activities = new Activities()
  const keys = new Keys()
  const gateway = new Gateway(store, keys, platform.fetch, platform.timing)
  const jobs = new Jobs(store, activities)
  const services = {
    store,
    logsFolder,
    activities,
    jobs,
    offThread: platform.offThread,
    runner: new AgentRunner(store, gateway),
  }
  const handlers: Handlers = {
    ...preferenceHandlers(store),
    ...jobHandlers(store, jobs),
    ...providerHandlers({ store, keys, gateway, activities }),
    ...spendingHandlers(store),
    'spending.quote': quoter(store),
    ...storyHandlers(store),
    ...memoryHandlers(services),
    ...draftHandlers(services),
    ...reviewHandlers(services),
    ...exchangeHandlers(services),
    ...writingHandlers(services),
    ...steeringHandlers(services),
    ...craftHandlers(services),
    ...planningHandlers(services),
    ...safetyHandlers(services),
    ...parsingHandlers(services),
    ...ledgerHandlers(services),
  }

  let closing: Promise<void> | undefined
  return {
    call: dispatcherOf(handlers),
    subscribe: (listener) => store.subscribe(listener),
    interrupt: () => activities.stopAll(),
    close: () => (closing ??= activities.stopAll().then(() => library.close())),
  }
}
