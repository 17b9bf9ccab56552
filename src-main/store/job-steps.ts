import pLimit from 'p-limit'
import { FubiError, toFailure, type ErrorCode } from '@shared/errors'
import { jsonOrNull, type Store, type Tx } from './store'

/** `key` is the same each time that the job runs; `label` names the step to the author if it fails. */
export interface Step {
  key: string
  label: string
}

/** Failures that are a step's own. Any other would meet every later step too, so it stops the job. */
const ownFailures: ReadonlySet<ErrorCode> = new Set([
  'refused',
  'bad_output',
  'length',
  'looping',
  'prompt_too_large',
  'over_window',
  'stream_cut',
  'timeout',
  'provider_down',
  'bad_request',
  'not_found',
  'chapter_empty',
  'chapter_locked',
  'busy',
  'internal',
])
/** So many failures in a row are no longer the steps' own. */
const longestStreak = 8

/** One sitting of a durable job. */
export class JobSteps {
  #halted: Error | undefined

  constructor(
    private readonly store: Store,
    readonly id: string,
    readonly workId: string,
    readonly signal: AbortSignal,
    readonly progress: (done: number, total: number) => Promise<void>,
  ) {}

  /** Lets the steps under way finish, and begins no more. */
  halt(reason: Error): void {
    this.#halted ??= reason
  }

  /**
   * Does a step once, however often the job runs: later it gives the stored result, which must be JSON.
   * `keep` writes what the answer means, in the transaction that marks the step done.
   */
  step<Answer>(step: Step, ask: () => Promise<Answer>): Promise<Answer>
  step<Answer, Result>(
    step: Step,
    ask: () => Promise<Answer>,
    keep: (tx: Tx, answer: Answer) => Promise<Result>,
  ): Promise<Result>
  async step(step: Step, ask: () => Promise<unknown>, keep?: (tx: Tx, answer: unknown) => Promise<unknown>) {
    const stored = await this.store.db
      .selectFrom('jobSteps')
      .select('result')
      .where((eb) => eb.and({ jobId: this.id, key: step.key }))
      .where('failure', 'is', null)
      .executeTakeFirst()
    if (stored) return stored.result
    this.#throwIfStopped()
    const answer = await ask()
    return this.store.write(this.workId, async (tx) => {
      const result = (keep ? await keep(tx, answer) : answer) ?? null
      await this.#record(tx, step, { result: JSON.stringify(result), failure: null })
      return result
    })
  }

  /** Does `body` for each item, begun in order, and shows the progress. One that fails is recorded, and the rest go on. */
  async each<Item extends Step>(
    items: readonly Item[],
    atOnce: number,
    body: (item: Item) => Promise<unknown>,
    progress = this.progress,
  ) {
    const limit = pLimit(atOnce)
    let [done, streak] = [0, 0]
    await progress(done, items.length)
    const stopped = () => this.signal.aborted
    const attempt = async (item: Item) => {
      if (this.#halted || stopped()) return
      try {
        await body(item)
        streak = 0
      } catch (error) {
        if (error === this.#halted || stopped()) return
        const failure = toFailure(error)
        if (!ownFailures.has(failure.code) || ++streak >= longestStreak) return this.halt(FubiError.from(failure))
        const step = { key: `${item.key}:failed`, label: item.label }
        await this.store.write(this.workId, (tx) => this.#record(tx, step, { failure: jsonOrNull(failure) }))
      }
      await progress(++done, items.length)
    }
    await limit.map(items, (item) =>
      attempt(item).catch((error: unknown) => this.halt(FubiError.from(toFailure(error)))),
    )
    if (done < items.length) this.#throwIfStopped()
  }

  /** Like `each`, one at a time, for closing steps that the progress does not count. */
  after<Item extends Step>(items: readonly Item[], body: (item: Item) => Promise<unknown>) {
    return this.each(items, 1, body, () => Promise.resolve())
  }

  #throwIfStopped(): void {
    this.signal.throwIfAborted()
    if (this.#halted) throw this.#halted
  }

  async #record(tx: Tx, { key, label }: Step, outcome: { result?: string; failure: string | null }): Promise<void> {
    await tx.db
      .insertInto('jobSteps')
      .values({ jobId: this.id, workId: this.workId, key, label, ...outcome })
      .execute()
  }
}
