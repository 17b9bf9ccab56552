import type { Args, Bridge, Handlers, HandlersOf } from '@shared/contract'
import { version } from '../package.json'
import { AgentRunner } from './agents/runner'
import { dispatcherOf } from './dispatcher'
import type { Fetch } from './gateway/adapters/adapter'
import { Gateway, type Timing } from './gateway/gateway'
import { Keys } from './gateway/keys'
import { providerHandlers } from './gateway/providers'
import { spendingHandlers } from './gateway/spending'
import { Log } from './ledger/log'
import { Activities } from './store/activities'
import { jobHandlers } from './store/job-handlers'
import { Jobs } from './store/jobs'
import { openLibrary, type LibraryLocation } from './store/library'
import { preferenceHandlers } from './store/preferences'
import { storyHandlers } from './story/handlers'
import { Acts } from './workflows/acts/acts'
import { contextHandlers } from './workflows/context/handlers'
import { draftHandlers } from './workflows/drafting/handlers'
import { quoter } from './workflows/drafting/quote'
import { exchangeHandlers } from './workflows/exchange/handlers'
import type { RunOffThread } from './workflows/off-thread'
import { proposalHandlers } from './workflows/proposals/inbox'
import { reviewHandlers } from './workflows/review/handlers'
import { undoHandlers } from './workflows/review/undo'
import { sampleHandlers } from './workflows/sample'
import { structureHandlers } from './workflows/structure/handlers'
import { writingHandlers } from './workflows/writing/handlers'
import { steeringHandlers } from './workflows/steering/handlers'
import { craftHandlers } from './workflows/craft/handlers'
import { planningHandlers } from './workflows/planning/handlers'
import { closeAbandonedWork } from './workflows/safety/abandoned'
import { BackupFolder, backUpBeforeUpgrade } from './workflows/safety/backup-folder'
import { Backups } from './workflows/safety/backups'
import { safetyHandlers } from './workflows/safety/handlers'
import { UnsavedTyping } from './workflows/safety/unsaved-typing'
import { parsingHandlers } from './workflows/parsing/handlers'
import { ledgerHandlers } from './workflows/ledger/handlers'

/** What a host hands to the app. */
export interface Platform extends LibraryLocation {
  fetch: Fetch
  offThread: RunOffThread
  timing?: Timing
  /** The system's dialog for choosing a path, where the host has one. */
  choose?: (what: Args<'storage.choose'>['what']) => Promise<string | undefined>
  /** How often to look whether the daily backup is due. */
  backupLookMs?: number
}

export interface App extends Bridge {
  /** Winds up streams, checks and jobs, keeping what they have, and starts no more. */
  interrupt: () => Promise<void>
  /** Interrupts, then lets go of the library. */
  close: () => Promise<void>
}

/** The composition root: opens a library, mends what a crash left open, and wires the rest. */
export async function openApp(platform: Platform): Promise<App> {
  const library = await openLibrary(platform, (connection) => backUpBeforeUpgrade(platform, connection))
  const { store, logsFolder } = library
  try {
    await store.write(null, closeAbandonedWork)
  } catch (error) {
    await library.close()
    throw error
  }

  const log = new Log(logsFolder)
  log.note('opened', { version })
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
  const backups = new Backups(store, new BackupFolder(platform), platform.backupLookMs)
  const acts = new Acts(store)
  const handlers: Omit<Handlers, keyof HandlersOf<'storage'>> = {
    ...acts.handlers,
    ...preferenceHandlers(store, platform.folder),
    ...jobHandlers(store, jobs),
    ...providerHandlers({ store, keys, gateway, activities }),
    ...spendingHandlers(store),
    'spending.quote': quoter(store),
    ...storyHandlers(store),
    ...sampleHandlers(store),
    ...structureHandlers(services),
    ...contextHandlers(store),
    ...proposalHandlers(services),
    ...undoHandlers(store),
    ...draftHandlers(services),
    ...reviewHandlers(services),
    ...exchangeHandlers(services),
    ...writingHandlers(services),
    ...steeringHandlers(services),
    ...craftHandlers(services),
    ...planningHandlers(services),
    ...safetyHandlers(services, library, backups),
    ...parsingHandlers(services),
    ...ledgerHandlers(services),
  }

  const typing = new UnsavedTyping(library, handlers)
  await typing.replay()

  async function interrupt(): Promise<void> {
    library.link.stopWaiting()
    await Promise.all([activities.stopAll(), backups.interrupt()])
  }
  async function close(): Promise<void> {
    await interrupt()
    await typing.close()
    log.note('closed')
    await log.close()
    await library.close()
  }
  let closing: Promise<void> | undefined
  return {
    call: acts.recording(dispatcherOf({ ...handlers, 'chapters.save': (save) => typing.save(save) }, log)),
    subscribe: (listener) => store.subscribe(listener),
    interrupt,
    close: () => (closing ??= close()),
  }
}
