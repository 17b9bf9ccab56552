import type { HandlersOf } from '@shared/contract'
import { tiers, type KeyInput, type Provider } from '@shared/contract/providers'
import { found, FubiError, toFailure } from '@shared/errors'
import { audit } from '../ledger/audit'
import { endRun, startRun } from '../ledger/runs'
import type { Activities } from '../store/activities'
import { newId } from '../store/ids'
import type { Session, Store, Tx } from '../store/store'
import type { Gateway } from './gateway'
import type { Keys } from './keys'
import { chainOf, listProviders, setChain } from './routes'

const keyColumns = (key: KeyInput) => ({
  keySource: key.source,
  keyVariable: key.source === 'env' ? key.variable : null,
})

/** People paste the whole endpoint as often as its base. */
const baseUrl = (url: string): string => url.replace(/(\/chat\/completions)?\/*$/, '')

async function providerById(session: Session, id: string): Promise<Provider> {
  const providers = await listProviders(session)
  return found(
    providers.find((provider) => provider.id === id),
    'provider',
  )
}

async function putProvider(tx: Tx, provider: Provider): Promise<void> {
  if ((await listProviders(tx)).some(({ id, name }) => name === provider.name && id !== provider.id)) {
    throw new FubiError('name_taken', `There is already a provider named "${provider.name}".`, { name: provider.name })
  }
  await tx.db
    .insertInto('providers')
    .values(provider)
    .onConflict((conflict) => conflict.column('id').doUpdateSet(provider))
    .execute()
  await audit(tx, { workId: null, actor: 'author', action: 'provider.save', detail: provider })
  tx.changed('providers')
}

interface Services {
  store: Store
  keys: Keys
  gateway: Gateway
  activities: Activities
}

export function providerHandlers({ store, keys, gateway, activities }: Services): HandlersOf<'providers'> {
  return {
    'providers.list': async () => ({
      providers: await listProviders(store),
      chains: {
        writer: await chainOf(store, 'writer'),
        analyst: await chainOf(store, 'analyst'),
        light: await chainOf(store, 'light'),
      },
    }),

    'providers.add': ({ key, fallback, url, ...fields }) =>
      store.write(null, async (tx) => {
        const first = (await listProviders(tx)).length === 0
        const provider = { id: newId('provider'), ...fields, url: baseUrl(url), ...keyColumns(key) }
        await putProvider(tx, provider)
        for (const tier of first || fallback ? tiers : []) {
          await setChain(tx, tier, [...(await chainOf(tx, tier)), { providerId: provider.id, model: provider.model }])
        }
        await keys.put(provider.id, key)
        return provider
      }),

    'providers.update': ({ providerId, url, key: newKey, ...fields }) =>
      store.write(null, async (tx) => {
        const old = await providerById(tx, providerId)
        const moved = new URL(url).origin !== new URL(old.url).origin
        const key = newKey ?? (moved ? { source: 'none' as const } : undefined)
        const provider = { ...old, ...fields, url: baseUrl(url), ...(key && keyColumns(key)) }
        await putProvider(tx, provider)
        await tx.db
          .updateTable('routes')
          .set({ model: provider.model })
          .where('providerId', '=', providerId)
          .where('model', '=', old.model)
          .execute()
        await tx.db.deleteFrom('dialects').where('providerId', '=', providerId).execute()
        if (key) await keys.put(providerId, key)
        if (provider.keySource !== old.keySource) await keys.forget(old)
        return provider
      }),

    'providers.remove': ({ providerId }) =>
      store.write(null, async (tx) => {
        const provider = await providerById(tx, providerId)
        await tx.db.deleteFrom('providers').where('id', '=', providerId).execute()
        await audit(tx, { workId: null, actor: 'author', action: 'provider.remove', detail: provider })
        await keys.forget(provider)
        tx.changed('providers')
      }),

    'providers.setChain': ({ tier, chain }) =>
      store.write(null, async (tx) => {
        for (const { providerId } of chain) await providerById(tx, providerId)
        await setChain(tx, tier, chain)
      }),

    async 'providers.test'({ providerId }) {
      const { model } = await providerById(store, providerId)
      const run = await startRun(store, { workId: null, trigger: 'test' })
      return activities.run(run.id, async (signal) => {
        const started = performance.now()
        const turns = [{ role: 'user' as const, parts: ['Reply with the one word: ready'] }]
        const request = { run, agent: 'test', promptVersion: '1', route: { providerId, model }, turns, signal }
        const failure = await gateway.stream({ ...request, tier: 'light' }, () => undefined).then(() => null, toFailure)
        await endRun(store, run, failure)
        if (failure) throw FubiError.from(failure)
        return { milliseconds: Math.round(performance.now() - started) }
      })
    },
  }
}
