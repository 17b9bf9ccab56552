import pLimit from 'p-limit'
import type { Route, Tier } from '@shared/contract/providers'
import { FubiError, toFailure } from '@shared/errors'
import { presetOf } from '@shared/presets'
import { startCall } from '../ledger/calls'
import type { Run } from '../ledger/runs'
import type { Dialect } from '../store/model-columns'
import type { Store } from '../store/store'
import { ProviderError, type Connection, type Form, type Turn, type WireRequest } from './adapters/adapter'
import { assertWithinCaps } from './caps'
import { exchange } from './exchange'
import { explain, overWindow } from './failures'
import { factsOf } from './models'
import { costOfExchange, expectedUsage } from './prices'
import type { Target } from './routes'
import type { Shape } from './structured'
import { Slots, type Breakers } from './traffic'

/** What is to be asked, and of which models in turn. */
export interface Question {
  agent: string
  promptVersion: string
  tier: Tier
  chain: Route[]
  turns: Turn[]
  shape?: Shape
  /** About how long the answer will be. */
  outputTokens: number
  thinking?: WireRequest['thinking']
}

export interface ModelRequest extends Question {
  run: Run
  signal: AbortSignal
}

export interface Attempt<T> {
  request: ModelRequest
  target: Target
  fellBack: boolean
  connection: Omit<Connection, 'signal'>
  dialect: Dialect
  form: Form
  /** Throws `bad_output` for a reply that will not do. */
  read: (text: string) => T
  onBegun: () => void
  onText?: (textSoFar: string) => void
}

/** `cause` is there when the request was sent and the provider, or its answer, was at fault. */
export type Outcome<T> = { value: T } | { error: FubiError; text: string; cause?: ProviderError }

/** Room for a chapter and the thinking before it, within what current models allow. */
const usualMaxOutput = 16_000

/** Sends one request, if the window, the breaker and the caps allow, and writes it in the ledger. */
export class Sender {
  readonly #slots = new Slots()
  /** Calls are admitted one at a time, so that parallel ones cannot each spend the last of a cap. */
  readonly #admission = pLimit(1)

  constructor(
    private readonly store: Store,
    private readonly breakers: Breakers,
    private readonly idleLimitMs: number,
  ) {}

  /** Throws when the work must stop: it was cancelled, or it has met a cap. */
  send<T>(attempt: Attempt<T>): Promise<Outcome<T>> {
    return this.#slots.use(attempt.target.provider, attempt.request.signal, () => this.#send(attempt))
  }

  async #send<T>(attempt: Attempt<T>): Promise<Outcome<T>> {
    const { request, target, fellBack, connection, dialect, form } = attempt
    const { run, agent, promptVersion, tier, signal, outputTokens, thinking } = request
    const { provider, model } = target
    const { tariff, window, maxOutput: outputLimit = Infinity } = await factsOf(this.store, target)
    const expected = expectedUsage(form, outputTokens)
    const needed = expected.inputTokens + outputTokens
    const refusal = window && needed > window ? overWindow(model, needed, window) : this.breakers.refusal(provider)
    if (refusal) return { error: refusal, text: '' }

    const endCall = await this.#admission(async () => {
      const quoted = tariff?.charge(expected) ?? null
      await assertWithinCaps(this.store, run, target, quoted)
      return startCall(this.store, run, {
        agent,
        promptVersion,
        tier,
        fellBack,
        quoted,
        turns: form.turns,
        provider: provider.name,
        currency: provider.currency,
        requestedModel: model,
        schema: form.schema ? JSON.stringify(form.schema.json) : null,
      })
    })
    const room = (window ?? Infinity) - expected.inputTokens
    const maxOutput = Math.min(Math.max(usualMaxOutput, 2 * outputTokens), outputLimit, room)
    const wire = { ...connection, ...form, model, dialect, maxOutput, thinking, signal, preset: presetOf(provider) }
    const result = await exchange(provider.protocol, wire, this.idleLimitMs, attempt)

    const { text, error, billable, ...rest } = result
    const record = { ...rest, ...costOfExchange(tariff, expected, result) }
    const reading = error ? { error } : tried(() => attempt.read(text))
    if ('value' in reading) {
      await endCall({ ...record, failure: null })
      return reading
    }
    const cause = reading.error instanceof ProviderError ? reading.error : undefined
    const told = cause ? explain(cause, provider.name, connection.key) : FubiError.from(toFailure(reading.error))
    await endCall({ ...record, failure: toFailure(told) })
    if (!cause) throw told
    return { error: told, text, cause }
  }
}

function tried<T>(body: () => T): { value: T } | { error: unknown } {
  try {
    return { value: body() }
  } catch (error) {
    return { error }
  }
}
