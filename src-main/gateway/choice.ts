import { AsyncLocalStorage } from 'node:async_hooks'
import type { Route } from '@shared/contract/providers'

const choice = new AsyncLocalStorage<Route>()

/** With a route, all that `work` asks of any agent goes to that model alone, and is fitted to its window. */
export const withModel = <T>(route: Route | undefined, work: () => T): T => (route ? choice.run(route, work) : work())

/** The model that the author chose for the work under way, over the settings. */
export const chosenModel = (): Route | undefined => choice.getStore()
