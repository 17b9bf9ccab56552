import { z } from 'zod'
import type { Output } from '@shared/contract'
import type { Provider } from '@shared/contract/providers'
import { found, FubiError, toFailure } from '@shared/errors'
import type { Run } from '../ledger/runs'
import type { Store } from '../store/store'
import { listModels } from './discovery'
import type { Gateway } from './gateway'
import { keepListings, modelsOf } from './models'
import { outputSchema } from './structured'

const probe = z.object({ ready: z.boolean() })

/** Lists a provider's models, and finds what its own model can do. None of the author's text is sent. */
export async function testConnection(
  store: Store,
  gateway: Gateway,
  provider: Provider,
  task: { run: Run; signal: AbortSignal },
): Promise<Output<'providers.test'>> {
  const chain = [{ providerId: provider.id, model: provider.model }]
  const asking = (words: string) => ({
    ...task,
    ...{ agent: 'test', promptVersion: '1', tier: 'light' as const, chain, outputTokens: 10 },
    turns: [{ role: 'user' as const, parts: [words] }],
  })
  gateway.startAfresh(provider.id)
  await store.db
    .deleteFrom('dialects')
    .where((eb) => eb.and({ providerId: provider.id, model: provider.model }))
    .execute()

  // Many servers have no list, and the word below finds any other fault.
  const models = await listModels(provider.protocol, await gateway.connectionTo(provider), task.signal).catch(() => [])
  await keepListings(store, provider.id, models)

  const started = performance.now()
  await gateway.stream(asking('Reply with the one word: ready'), () => undefined)
  const milliseconds = Math.round(performance.now() - started)
  await gateway.refreshWindows(chain)

  const request = {
    ...asking('Reply in JSON, with "ready" set to true.'),
    shape: { own: outputSchema('probe', probe) },
  }
  const failure = await gateway.structured(request, probe).then(() => null, toFailure)
  if (failure && failure.code !== 'bad_output') throw FubiError.from(failure)
  const { dialect, window } = found((await modelsOf(store, chain))[0], 'provider')
  const { structured } = dialect
  return {
    milliseconds,
    models: models.map(({ id }) => id),
    structured: failure ? null : structured === 'json' && provider.protocol === 'anthropic' ? 'prompt' : structured,
    window,
  }
}
