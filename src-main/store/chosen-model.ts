import { AsyncLocalStorage } from 'node:async_hooks'
import type { Route } from '@shared/contract/providers'
import { found } from '@shared/errors'
import type { Session } from './store'

const choice = new AsyncLocalStorage<Route>()

/** With a route, all that `work` asks of any agent goes to that model alone, and is fitted to its window. */
export async function withModel<T>({ db }: Session, route: Route | undefined, work: () => Promise<T>): Promise<T> {
  if (!route) return work()
  found(await db.selectFrom('providers').select('id').where('id', '=', route.providerId).executeTakeFirst(), 'provider')
  return choice.run(route, work)
}

/** The model that was chosen for the work under way, over the settings. */
export const chosenModel = (): Route | undefined => choice.getStore()
