import { setTimeout as sleep } from 'node:timers/promises'
import type { z } from 'zod'
import type { Route, Tier } from '@shared/contract/providers'
import { FubiError, toFailure } from '@shared/errors'
import { startCall } from '../ledger/calls'
import type { Run } from '../ledger/runs'
import type { Store } from '../store/store'
import { ProviderError, type Fetch, type OutputSchema, type Turn } from './adapters/adapter'
import { exchange } from './exchange'
import { explain, passing } from './failures'
import type { Keys } from './keys'
import { chainOf, dialectOf, learnDialect, targetsOf, type Target } from './routes'
import { correction, outputSchema, parseReply, withSchemaInPrompt } from './structured'

export interface Timing {
  /** The first wait before a retry; each later one is twice as long. */
  backoffMs: number
  idleLimitMs: number
}

export interface ModelRequest {
  run: Run
  agent: string
  promptVersion: string
  tier: Tier
  /** This model alone, in place of the tier's chain. */
  route?: Route
  turns: Turn[]
  signal: AbortSignal
}

/** Hears the whole text so far, and which model it comes from. */
export type TextListener = (textSoFar: string, from: Route) => void

interface Reading<T> {
  schema?: OutputSchema
  /** Throws `bad_output` for a reply that will not do. */
  read: (text: string) => T
  onText?: TextListener
}

/** Retries for one model, whatever their causes. A plainer form of the request is not counted: there are only three. */
const retries = 2
const longestWaitMs = 60_000

export const noProvider = (): FubiError =>
  new FubiError(
    'no_provider',
    'No model is set up for this. Add a provider in the settings, or with `fubi provider add`.',
  )

/** The one way to a model: routing, retries and fallback, with every request in the ledger. */
export class Gateway {
  constructor(
    private readonly store: Store,
    private readonly keys: Keys,
    private readonly fetch: Fetch,
    private readonly timing: Timing = { backoffMs: 1000, idleLimitMs: 300_000 },
  ) {}

  async serves(tier: Tier): Promise<boolean> {
    return (await chainOf(this.store, tier)).length > 0
  }

  /** Streams prose. Once `onText` has heard any, a failure is final: two attempts are never spliced. */
  stream(request: ModelRequest, onText: TextListener): Promise<string> {
    return this.#askChain(request, { read: (text) => text, onText })
  }

  /** `raw` is the reply's object before the schema dropped what it does not know. */
  structured<T>(request: ModelRequest, schema: z.ZodType<T>): Promise<{ value: T; raw: object }> {
    const read = (text: string) => parseReply(text, schema)
    return this.#askChain(request, { schema: outputSchema(request.agent, schema), read })
  }

  async #askChain<T>(request: ModelRequest, reading: Reading<T>): Promise<T> {
    const targets = await targetsOf(
      this.store,
      request.route ? [request.route] : await chainOf(this.store, request.tier),
    )
    let failure: FubiError | undefined
    for (const [rank, target] of targets.entries()) {
      const outcome = await this.#askModel(request, reading, target, rank > 0)
      if ('value' in outcome) return outcome.value
      if (outcome.final) throw outcome.error
      failure ??= outcome.error
    }
    throw failure ?? noProvider()
  }

  async #askModel<T>(
    request: ModelRequest,
    reading: Reading<T>,
    target: Target,
    fellBack: boolean,
  ): Promise<{ value: T } | { error: FubiError; final: boolean }> {
    const { run, agent, promptVersion, tier, signal } = request
    const { provider, model } = target
    const { schema, onText } = reading
    const key = await this.keys.get(provider).catch((error: unknown) => FubiError.from(toFailure(error)))
    if (key instanceof FubiError) return { error: key, final: false }
    let dialect = await dialectOf(this.store, target)
    let followUp: Turn[] = []

    for (let retried = 0; ;) {
      signal.throwIfAborted()
      const asked = [...request.turns, ...followUp]
      const inPrompt = schema && dialect.structured !== 'schema'
      const turns = inPrompt ? withSchemaInPrompt(asked, schema) : asked
      const endCall = await startCall(this.store, run, {
        ...{ agent, promptVersion, tier, provider: provider.name, requestedModel: model, fellBack, turns },
        schema: schema && !inPrompt ? JSON.stringify(schema.json) : null,
      })
      const wire = { url: provider.url, key, model, turns, schema, dialect, fetch: this.fetch, signal }
      const listener = onText && ((text: string) => onText(text, { providerId: provider.id, model }))
      const { text, error, ...record } = await exchange(provider.protocol, wire, this.timing.idleLimitMs, listener)

      const outcome = error ? { error } : attempt(() => reading.read(text))
      if ('value' in outcome) {
        await endCall({ ...record, failure: null })
        return outcome
      }
      const cause = outcome.error
      const told =
        cause instanceof ProviderError ? explain(cause, provider.name, key) : FubiError.from(toFailure(cause))
      await endCall({ ...record, failure: toFailure(told) })
      if (!(cause instanceof ProviderError) || told.code === 'refused' || (onText && text)) {
        return { error: told, final: true }
      }

      if (cause.advice.dialect) {
        dialect = cause.advice.dialect
        await learnDialect(this.store, target, dialect)
        continue
      }
      const waitMs = cause.advice.retryAfterMs ?? this.timing.backoffMs * 2 ** retried
      if (retried++ === retries) return { error: told, final: false }
      if (told.code === 'bad_output') followUp = correction(text, cause.message)
      else if (!passing.has(told.code) || waitMs > longestWaitMs) return { error: told, final: false }
      else await sleep(waitMs, undefined, { signal }).catch(() => undefined)
    }
  }
}

function attempt<T>(body: () => T): { value: T } | { error: unknown } {
  try {
    return { value: body() }
  } catch (error) {
    return { error }
  }
}
