import type { Handlers } from '@shared/contract'
import { tiers, type Route } from '@shared/contract/providers'
import { found, misuse } from '@shared/errors'
import type { Store } from '../store/store'
import { modelsOf } from './models'
import { ratesOf } from './prices'
import {
  chainIn,
  distinctRoutes,
  listProviders,
  listRoutes,
  providerById,
  routeTo,
  setChain,
  type Owner,
} from './routes'
import { thinkingByTier } from './thinking-ways'

const putChain = (store: Store, owner: Owner, chain: Route[]) =>
  store.write(null, async (tx) => {
    for (const { providerId } of chain) await providerById(tx, providerId)
    await setChain(tx, owner, chain)
  })

export type AgentRouting = Pick<Handlers, 'providers.setAgentChain' | 'providers.overrides'>

/** The chains of single tasks. `agentNames` comes from the layer that declares them. */
export function agentRouting(store: Store, agentNames: () => Promise<string[]>): AgentRouting {
  return {
    async 'providers.setAgentChain'({ chain, agent }) {
      // A skill that has been deleted can still give up its chain.
      if (chain.length > 0 && !(await agentNames()).includes(agent))
        throw misuse(`There is no agent or skill "${agent}".`)
      await putChain(store, { agent }, chain)
    },

    async 'providers.overrides'({ workId }) {
      const rows = await listRoutes(store)
      if (workId) return Object.fromEntries(tiers.map((tier) => [tier, chainIn(rows, { tier, workId })]))
      const names = [...(await agentNames()), ...rows.flatMap(({ agent }) => agent ?? [])]
      return Object.fromEntries(names.map((agent) => [agent, chainIn(rows, { agent })]))
    },
  }
}

type Methods = 'setChain' | 'thinking' | 'setThinking' | 'offered' | 'models' | 'setModel'

/** Which model does what, and on what terms. */
export function routingHandlers(store: Store): Pick<Handlers, `providers.${Methods}`> {
  return {
    async 'providers.setChain'({ chain, tier, workId }) {
      if (workId)
        found(await store.db.selectFrom('works').select('id').where('id', '=', workId).executeTakeFirst(), 'work')
      await putChain(store, { tier, workId }, chain)
    },

    'providers.thinking': () => thinkingByTier(store),

    'providers.setThinking': (setting) =>
      store.write(null, async ({ db }) => {
        await db
          .insertInto('tierThinking')
          .values(setting)
          .onConflict((conflict) => conflict.column('tier').doUpdateSet(setting))
          .execute()
      }),

    async 'providers.offered'({ providerId }) {
      const models = store.db.selectFrom('models').select('model').where('providerId', '=', providerId)
      return (await models.where('listing', 'is not', null).orderBy('model').execute()).map(({ model }) => model)
    },

    async 'providers.models'() {
      const own = (await listProviders(store)).map(({ id, model }) => ({ providerId: id, model }))
      const models = await modelsOf(store, distinctRoutes([...own, ...(await listRoutes(store))]))
      return models.map(({ target, own, listed: { tariff, window } }) => ({
        ...routeTo(target),
        own,
        listed: { price: tariff && ratesOf(tariff), window },
      }))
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
