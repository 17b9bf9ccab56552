import type { Handlers } from '@shared/contract'
import { routedAgents, tiers, type Route } from '@shared/contract/providers'
import { found } from '@shared/errors'
import type { Store } from '../store/store'
import { factsOf } from './models'
import { ratesOf } from './prices'
import { chainIn, listProviders, listRoutes, providerById, setChain, targetsOf, type Owner } from './routes'

type Methods = 'setChain' | 'setAgentChain' | 'overrides' | 'offered' | 'models' | 'setModel'

/** Which model does what, and on what terms. */
export function routingHandlers(store: Store): Pick<Handlers, `providers.${Methods}`> {
  const putChain = (owner: Owner, chain: Route[]) =>
    store.write(null, async (tx) => {
      for (const { providerId } of chain) await providerById(tx, providerId)
      await setChain(tx, owner, chain)
    })

  return {
    async 'providers.setChain'({ chain, tier, workId }) {
      if (workId)
        found(await store.db.selectFrom('works').select('id').where('id', '=', workId).executeTakeFirst(), 'work')
      await putChain({ tier, workId }, chain)
    },

    'providers.setAgentChain': ({ chain, agent }) => putChain({ agent }, chain),

    async 'providers.overrides'({ workId }) {
      const rows = await listRoutes(store)
      if (workId) return Object.fromEntries(tiers.map((tier) => [tier, chainIn(rows, { tier, workId })]))
      return Object.fromEntries(routedAgents.map((agent) => [agent, chainIn(rows, { agent })]))
    },

    async 'providers.offered'({ providerId }) {
      const models = store.db.selectFrom('models').select('model').where('providerId', '=', providerId)
      return (await models.where('listing', 'is not', null).orderBy('model').execute()).map(({ model }) => model)
    },

    async 'providers.models'() {
      const own = (await listProviders(store)).map(({ id, model }) => ({ providerId: id, model }))
      const routes = new Map(
        [...own, ...(await listRoutes(store))].map((each) => [`${each.providerId} ${each.model}`, each]),
      )
      return Promise.all(
        (await targetsOf(store, [...routes.values()])).map(async (target) => {
          const { own, listed } = await factsOf(store, target)
          const price = listed.tariff && ratesOf(listed.tariff)
          return { providerId: target.provider.id, model: target.model, own, listed: { price, window: listed.window } }
        }),
      )
    },

    'providers.setModel': ({ providerId, model, ...own }) =>
      store.write(null, async (tx) => {
        await providerById(tx, providerId)
        const terms = JSON.stringify(own)
        await tx.db
          .insertInto('models')
          .values({ providerId, model, terms })
          .onConflict((conflict) => conflict.columns(['providerId', 'model']).doUpdateSet({ terms }))
          .execute()
      }),
  }
}
