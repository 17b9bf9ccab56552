import type { Route, Thinking, Tier } from '@shared/contract/providers'
import { FubiError, toFailure } from '@shared/errors'
import { presetOf } from '@shared/presets'
import { estimateTokens } from '@shared/prose/text'
import { startCall } from '../ledger/calls'
import type { Run } from '../ledger/runs'
import { hashOf } from '../store/ids'
import type { Dialect } from '../store/model-columns'
import type { Store } from '../store/store'
import { ProviderError, type Advice, type Connection, type Form, type Turn } from './adapters/adapter'
import { CacheModel } from './cache-rules'
import { cutAtCap, Purse, type Allowance, type Bid } from './caps'
import { exchange, type Exchange } from './exchange'
import { explain, overWindow } from './failures'
import { habitsOf, likelyUsage } from './habits'
import { outputLimitOf, replyGuard, type OutputLimit } from './limits'
import type { KnownModel } from './models'
import { costOfExchange, expectedUsage } from './prices'
import type { Shape } from './structured'
import { wayOf } from './thinking-ways'
import type { Breakers } from './traffic'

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
  /** What comes of the answer is kept, even if it is cut. */
  continuable?: boolean
  /** Without it, its tier's setting holds. */
  thinking?: Thinking | null
}

export interface ModelRequest extends Question {
  run: Run
  signal: AbortSignal
}

export interface Attempt<T> {
  request: ModelRequest
  model: Omit<KnownModel, 'dialect'>
  fellBack: boolean
  thinking: Thinking
  connection: Omit<Connection, 'signal'>
  dialect: Dialect
  form: Form
  /** What earlier attempts have shown of the room that this reply needs, or can have. */
  room: Pick<Advice, 'maxOutput' | 'starved'>
  /** Throws `bad_output` for a reply that will not do. */
  read: (text: string) => T
  onBegun: () => void
  onText?: (textSoFar: string) => void
}

/** `cause` is there when the request was sent and the provider, or its answer, was at fault. */
export type Outcome<T> = { value: T } | { error: FubiError; text: string; cause?: ProviderError }

/** A reply is cut this many tokens short of a cap, since the chunk that shows it to be there is paid for already. */
const capMargin = 40

/** Says why a provider ended a reply for its length, where that was the cap or the model's own thinking. */
function causeOfEnd(result: Exchange, sent: number, limit: OutputLimit, { limit: capped }: Allowance): unknown {
  const { error, usage, text, reply, finishReason } = result
  if (!(error instanceof ProviderError) || error.code !== 'length' || !finishReason) return error
  if (Math.max(usage?.outputTokens ?? 0, estimateTokens(reply)) < 0.9 * sent) return error
  if (capped?.tokens === sent) return cutAtCap(capped.cap)
  return new ProviderError(
    'length',
    error.message,
    { starved: sent === limit.total },
    text.trim() ? undefined : 'thinking',
  )
}

/** Sends one request, if the window, the breaker and the caps allow, and writes it in the ledger. */
export class Sender {
  readonly #cache = new CacheModel()
  readonly #purse: Purse

  constructor(
    private readonly store: Store,
    private readonly breakers: Breakers,
    private readonly idleLimitMs: number,
  ) {
    this.#purse = new Purse(store)
  }

  /** Throws when the work must stop: it was cancelled, or it has met a cap. */
  async send<T>(attempt: Attempt<T>): Promise<Outcome<T>> {
    const { request, model: facts, fellBack, thinking, connection, dialect, form, room } = attempt
    const { run, agent, promptVersion, tier, signal, outputTokens } = request
    const { target, tariff, window, own, maxOutput: listed } = facts
    const { provider, model } = target
    const expected = expectedUsage(form, outputTokens)
    const needed = expected.inputTokens + outputTokens
    const refusal =
      window && needed > window
        ? overWindow(target, needed, window, window === own.window)
        : this.breakers.refusal(provider)
    if (refusal) return { error: refusal, text: '' }

    const limit = outputLimitOf(request, thinking, room.starved ?? false)
    const ceilings = [listed, dialect.maxOutput, room.maxOutput, window ? window - expected.inputTokens : undefined]
    const { currency } = provider
    const way = wayOf(target, thinking, dialect)
    const habits = tariff && (await habitsOf(this.store, { target, dialect, tariff }, agent, thinking))
    const likely = habits ? likelyUsage(habits, expected) : expected
    // A cap counts on no cache, and on the higher of the two counts of the prompt.
    const inputTokens = Math.max(expected.inputTokens, likely.inputTokens)
    const quoted = tariff?.charge({ ...likely, inputTokens }) ?? null
    const dearest = { ...likely, inputTokens, cacheWriteTokens: dialect.marksCache ? inputTokens : 0 }
    const bid: Bid = {
      ...{ run, model, currency, quoted },
      costWith: (tokens) => tariff?.charge({ ...dearest, outputTokens: tokens }) ?? 0,
      outputTokens: Math.min(limit.total, ...ceilings.filter((each) => each !== undefined)),
    }
    const cache = this.#cache.foresee(target, dialect, form, way)
    const record = () =>
      startCall(this.store, run, {
        ...{ agent, promptVersion, tier, fellBack, thinking, quoted, currency },
        ...{ countedTokens: expected.inputTokens, repeatedTokens: cache.repeated, expectedTokens: outputTokens },
        turns: form.turns,
        provider: provider.name,
        requestedModel: model,
        schema: form.schema ? JSON.stringify(form.schema.json) : null,
      })

    return this.#purse.spend(bid, signal, record, async (endCall, allowance) => {
      const maxOutput = allowance.limit?.tokens ?? bid.outputTokens
      const cacheKey = hashOf(run.workId ?? run.id).slice(0, 32)
      const wire = {
        ...connection,
        ...form,
        model,
        dialect,
        maxOutput,
        way,
        cacheKey,
        signal,
        preset: presetOf(provider),
      }
      const guard = replyGuard(limit, (tokens) => {
        if (allowance.limit && tokens + capMargin > allowance.limit.tokens) throw cutAtCap(allowance.limit.cap)
      })
      const onBegun = () => {
        cache.keep()
        attempt.onBegun()
      }
      const result = await exchange(provider.protocol, wire, this.idleLimitMs, { ...attempt, onBegun, guard })

      const { text, error, billable, dollars, ...rest } = result
      const end = { ...rest, ...costOfExchange(facts, expected, result) }
      const reading = error
        ? { error: causeOfEnd(result, maxOutput, limit, allowance) }
        : tried(() => attempt.read(text))
      if ('value' in reading) {
        await endCall({ ...end, failure: null })
        return reading
      }
      const cause = reading.error instanceof ProviderError ? reading.error : undefined
      const told = cause ? explain(cause, provider.name, connection.key) : FubiError.from(toFailure(reading.error))
      await endCall({ ...end, failure: toFailure(told) })
      if (!cause) throw told
      return { error: told, text, cause }
    })
  }
}

function tried<T>(body: () => T): { value: T } | { error: unknown } {
  try {
    return { value: body() }
  } catch (error) {
    return { error }
  }
}
