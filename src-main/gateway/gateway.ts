import { withoutAnyThinking } from '@shared/prose/reasoning'
import type { z } from 'zod'
import type { Provider, Route, Traffic } from '@shared/contract/providers'
import { FubiError, toFailure } from '@shared/errors'
import type { Dialect } from '../store/model-columns'
import type { Store } from '../store/store'
import type { Connection, Fetch } from './adapters/adapter'
import { laneOf } from './cache-rules'
import { loadedWindow, tellsWindow } from './discovery'
import { noProvider, passing } from './failures'
import type { Keys } from './keys'
import { keepListings, modelsOf } from './models'
import { fetchVia } from './proxy'
import { Queues, type Place } from './queues'
import { dialectOf, distinctRoutes, learnDialect, routeTo } from './routes'
import { Sender, type Attempt, type ModelRequest, type Outcome } from './sender'
import { parseReply } from './read-answer'
import { formOf, type Slip } from './structured'
import { refusing, thinkingByTier, wayOf } from './thinking-ways'
import { Breakers, Leads, pause, waitFor } from './traffic'

const usualTiming = {
  /** The first wait before a retry; each later one is twice as long. */
  backoffMs: 1000,
  /** The span over which providers count an account's calls. */
  minuteMs: 60_000,
  idleLimitMs: 300_000,
  /** How long parallel calls wait for the first to begin its answer. */
  leadLimitMs: 20_000,
  breakerRestMs: 30_000,
}
export type Timing = Partial<typeof usualTiming>

/** Hears the whole text so far, with any space that it starts with, and which model it comes from. */
export type TextListener = (textSoFar: string, from: Route) => void

/** Retries for one model. Not counted are other forms of the request, which are few, and waits in its provider's queue. */
const retries = 2
/** A longer `Retry-After` is not waited for: the provider rests, and the chain goes on. */
const longestWaitMs = 60_000

/** The one way to a model, and the one layer that retries and falls back. */
export class Gateway {
  readonly #breakers: Breakers
  readonly #queues: Queues
  readonly #timing: typeof usualTiming
  readonly #sender: Sender
  readonly #leads = new Leads()

  constructor(
    private readonly store: Store,
    private readonly keys: Keys,
    readonly hostFetch: Fetch,
    timing?: Timing,
  ) {
    this.#timing = { ...usualTiming, ...timing }
    this.#breakers = new Breakers(this.#timing.breakerRestMs)
    this.#queues = new Queues(this.#timing, () => store.emit({ type: 'changed', changes: [{ topic: 'traffic' }] }))
    this.#sender = new Sender(store, this.#breakers, this.#timing.idleLimitMs)
  }

  traffic(): Traffic[] {
    return this.#queues.traffic()
  }

  /** Ends a provider's rest, and forgets the limits of its account. */
  startAfresh(providerId: string): void {
    this.#breakers.reset(providerId)
    this.#queues.forget(providerId)
  }

  /** Streams prose. Once `onText` has heard any, a failure is final: two attempts are never spliced. */
  stream(request: ModelRequest, onText: TextListener): Promise<string> {
    return this.#askChain(request, (text) => withoutAnyThinking(text).trimStart(), onText)
  }

  /** `raw` is the reply's object before the schema dropped what it does not know. */
  structured<T>(request: ModelRequest, schema: z.ZodType<T>): Promise<{ value: T; raw: object }> {
    return this.#askChain(request, (text) => parseReply(text, schema))
  }

  async connectionTo(provider: Provider): Promise<Omit<Connection, 'signal'>> {
    const { url, workspace, proxy } = provider
    return { url, workspace, key: await this.keys.get(provider), fetch: fetchVia(proxy, this.hostFetch) }
  }

  /** Asks local servers how large their windows are now. One that does not say keeps what was known. */
  async refreshWindows(routes: readonly Route[]): Promise<void> {
    for (const { target } of await modelsOf(this.store, distinctRoutes(routes))) {
      const { provider, model } = target
      const { preset } = provider
      if (!tellsWindow(preset)) continue
      const window = await this.connectionTo(provider)
        .then((connection) => loadedWindow(preset, model, connection))
        .catch(() => undefined)
      if (window) await keepListings(this.store, provider.id, [{ id: model, window }])
    }
  }

  async #askChain<T>(request: ModelRequest, read: (text: string) => T, onText?: TextListener): Promise<T> {
    let failure: FubiError | undefined
    const models = await modelsOf(this.store, request.chain)
    const thinking = request.thinking ?? (await thinkingByTier(this.store))[request.tier]
    for (const [rank, { dialect, ...model }] of models.entries()) {
      const { target } = model
      const listener = onText && ((text: string) => onText(text, routeTo(target)))
      const lane = laneOf(target, wayOf(target, thinking, dialect))
      const onBegun = await this.#leads.join(request.run, lane, this.#timing.leadLimitMs, request.signal)
      const attempt = { request, model, fellBack: rank > 0, thinking, read, onBegun, onText: listener }
      const outcome = await this.#askModel(attempt, rank === models.length - 1).finally(onBegun)
      if ('value' in outcome) return outcome.value
      failure ??= outcome.error
    }
    throw failure ?? noProvider()
  }

  /** Sends a request in its turn, and again for as long as it is turned away for a rate that waiting can mend. */
  async #sendInTurn<T>(attempt: Attempt<T>, place: Place, lastResort: boolean): Promise<Outcome<T>> {
    for (;;) {
      const turn = await place()
      const outcome = await this.#sender.send(attempt).catch((error: unknown) => {
        turn.answered()
        throw error
      })
      const failed = 'error' in outcome ? outcome : undefined
      const { retryAfterMs = 0, limits } = failed?.cause?.advice ?? {}
      if (failed && !failed.cause) turn.unsent()
      else if (failed?.error.code !== 'rate_limited' || failed.text || retryAfterMs > longestWaitMs) turn.answered()
      else if (turn.refused({ retryAfterMs, limits, lastResort })) continue
      return outcome
    }
  }

  /** Returns a failure that the next model may make good, and throws any other. */
  async #askModel<T>(
    attempt: Omit<Attempt<T>, 'connection' | 'dialect' | 'form' | 'room'>,
    lastResort: boolean,
  ): Promise<{ value: T } | { error: FubiError }> {
    const { request, thinking } = attempt
    const { target } = attempt.model
    const place = this.#queues.place(target.provider, request.signal)
    const connecting = this.connectionTo(target.provider).catch((error: unknown) => FubiError.from(toFailure(error)))
    // A locked keychain waits for its owner, who may press Stop instead.
    await waitFor(connecting, request.signal)
    request.signal.throwIfAborted()
    const connection = await connecting
    if (connection instanceof FubiError) return { error: connection }
    // The call that went ahead may have learnt more of it.
    let known = await dialectOf(this.store, target)
    /** These are only guesses until an answer has come. */
    const guessed: Partial<Dialect> = {}
    let slip: Slip | undefined
    let room: Attempt<T>['room'] = {}
    let lastError: FubiError | undefined

    for (let retried = 0; ;) {
      const dialect = { ...known, ...guessed }
      const form = formOf(request.turns, request.shape, target, dialect, slip)
      const outcome = await this.#sendInTurn({ ...attempt, connection, dialect, form, room }, place, lastResort)
      if ('value' in outcome) {
        this.#breakers.reset(target.provider.id)
        if (Object.keys(guessed).length > 0) await learnDialect(this.store, target, guessed)
        return outcome
      }
      const { error, cause, text } = outcome
      if (!cause) return { error: lastError ?? error }
      if (error.code === 'refused' || (attempt.onText && text)) throw error
      lastError = error
      if (error.code === 'bad_output' && form.schema && text && !known.ignoresSchema) guessed.ignoresSchema = true

      const { advice } = cause
      if (advice.dialect) {
        known = { ...known, ...advice.dialect }
        // The trouble was not how thinking was asked for.
        delete guessed.waysRefused
        await learnDialect(this.store, target, advice.dialect)
        continue
      }
      if (advice.thinkingRefused) {
        guessed.waysRefused = refusing(target, thinking, dialect, advice.thinkingRefused)
        continue
      }
      if (advice.modelMaxOutput) {
        guessed.maxOutput = advice.modelMaxOutput
        continue
      }
      const { maxOutput = 0, starved } = advice
      if (maxOutput >= request.outputTokens || (starved && !room.starved)) {
        room = starved ? { ...room, starved } : { ...room, maxOutput }
        continue
      }
      const waitMs = advice.retryAfterMs ?? this.#timing.backoffMs * 2 ** retried
      const slipped = error.code === 'bad_output'
      const tooLong = waitMs > longestWaitMs
      if (retried++ === retries || tooLong || !(slipped || passing.has(error.code))) {
        this.#breakers.record(target.provider.id, error.code, tooLong ? waitMs : 0)
        return { error }
      }
      if (slipped) slip = { reply: text, problem: cause.message }
      else await pause(waitMs, request.signal)
    }
  }
}
