import pLimit from 'p-limit'
import { firstPassing } from '@shared/bisect'
import { capPeriods, type Caps } from '@shared/contract/spending'
import { FubiError } from '@shared/errors'
import { amountIn, converted, formatMoney } from '@shared/money'
import type { Currency } from '@shared/presets'
import { sum } from '@shared/sum'
import type { Run } from '../ledger/runs'
import { spent, startOf } from '../ledger/spending'
import type { Session, Store } from '../store/store'
import { latch, waitFor } from './traffic'

export const noCaps: Caps = { currency: 'CNY', run: null, day: null, month: null, yuanPerDollar: 7.2 }

export const capsOf = async ({ db }: Session) =>
  (await db.selectFrom('spendingCaps').select('caps').executeTakeFirst())?.caps ?? noCaps

/** A call, as far as money goes. Amounts are in `currency`. */
export interface Bid {
  run: Run
  model: string
  currency: Currency
  /** What stands for it in the ledger while it runs. Null for a model with no price. */
  quoted: number | null
  /** The most that it can cost with a reply of so many tokens. */
  costWith: (outputTokens: number) => number
  /** The limit that its task and its model set. */
  outputTokens: number
}

/** A call's share of what the caps leave. */
export class Allowance {
  /** The most that the call may put out, and the cap that says so. A change of caps can lower it while the call runs. */
  limit: { tokens: number; cap: string } | undefined
  readonly released = latch()

  constructor(readonly bid: Bid) {}

  /** What the call may yet come to beyond its quote. */
  get reserve(): number {
    const { quoted, costWith, outputTokens } = this.bid
    return Math.max(0, costWith(this.limit?.tokens ?? outputTokens) - (quoted ?? 0))
  }

  /** Holds the call to its quote and `spare` more, if that is less than it had. */
  narrow(spare: number, cap: string): void {
    const { quoted, costWith, outputTokens } = this.bid
    const most = this.limit?.tokens ?? outputTokens
    const tokens = firstPassing(most, (count) => costWith(count + 1) > (quoted ?? 0) + spare)
    if (tokens < most) this.limit = { tokens: Math.max(1, tokens), cap }
  }
}

export const cutAtCap = (cap: string): FubiError =>
  new FubiError(
    'over_cap',
    `The reply was stopped at the spending cap of ${cap}. Raise the cap in the settings to go on.`,
    { cap, context: 'cut' },
  )

/**
 * Holds calls to the spending caps. Thinking may be billed unseen, so only the limit that a call is sent can hold it,
 * and each call reserves all that its limit could cost. One that the rest of a cap would not cover waits for those
 * under way, which mostly cost far less, and then gets what is left.
 */
export class Purse {
  readonly #underWay = new Set<Allowance>()
  /** One at a time, so that parallel calls cannot each spend the last of a cap. */
  readonly #admission = pLimit(1)

  constructor(private readonly store: Store) {
    store.subscribe((event) => {
      if (this.#underWay.size === 0 || event.type !== 'changed') return
      // If the ledger cannot be read, the calls keep the limits that they have.
      if (event.changes.some(({ topic }) => topic === 'providers'))
        this.#admission(() => this.#shareAnew()).catch(() => undefined)
    })
  }

  /**
   * Runs a call within the caps: `record` enters it in the ledger, and `send` must have entered its end when it returns.
   * Refuses one whose quote would pass a cap, and one with no price, which no cap could hold.
   */
  async spend<Entry, T>(
    bid: Bid,
    signal: AbortSignal,
    record: () => Promise<Entry>,
    send: (entry: Entry, allowance: Allowance) => Promise<T>,
  ): Promise<T> {
    const allowance = new Allowance(bid)
    try {
      for (;;) {
        const turn = await this.#admission(async () => {
          signal.throwIfAborted()
          const rivals = await this.#admit(allowance)
          return rivals.length > 0 ? { rivals } : { entry: await record() }
        })
        if (!turn.rivals) return await send(turn.entry, allowance)
        await waitFor(Promise.race(turn.rivals.map(({ released }) => released.opened)), signal)
      }
    } finally {
      this.#underWay.delete(allowance)
      allowance.released.open()
    }
  }

  /** For each cap: what the ledger leaves of it, and the other calls under way that draw on it, in the bid's currency. */
  async #balances({ run, currency }: Bid) {
    // Taken before the ledger is read, so that a call which ends meanwhile counts twice rather than not at all.
    const underWay = [...this.#underWay]
    const caps = await capsOf(this.store)
    const inBid = (amount: number, from: Currency) => converted(amount, from, currency, caps.yuanPerDollar)
    const shown = (amount: number) =>
      formatMoney(converted(amount, currency, caps.currency, caps.yuanPerDollar), caps.currency)
    const balances = []
    for (const period of capPeriods) {
      if (caps[period] === null) continue
      const cost = await spent(this.store, period === 'run' ? { runIds: [run.id] } : { since: startOf(period) })
      const used = amountIn(cost, currency, caps.yuanPerDollar)
      const rivals = underWay.filter(({ bid }) => bid.quoted && (period !== 'run' || bid.run.id === run.id))
      const reserved = sum(rivals.map(({ reserve, bid }) => inBid(reserve, bid.currency)))
      const left = inBid(caps[period], caps.currency) - used
      balances.push({ period, cap: formatMoney(caps[period], caps.currency), used, left, rivals, reserved, shown })
    }
    return balances
  }

  /** Admits a call, or returns those that it must wait for. */
  async #admit(allowance: Allowance): Promise<Allowance[]> {
    const { model, quoted } = allowance.bid
    const balances = quoted === 0 ? [] : await this.#balances(allowance.bid)
    if (quoted === null && balances.length > 0) {
      const message = `Nothing was sent: a spending cap is set, and ${model} has no price. Enter its price in the settings.`
      throw new FubiError('price_unknown', message, { model })
    }
    const quote = quoted ?? 0
    const tight = balances.filter(({ left, reserved }) => quote + allowance.reserve > left - reserved)
    const rivals = tight.flatMap((balance) => balance.rivals)
    if (rivals.length > 0) return rivals
    for (const { period, cap, used, left, shown } of tight) {
      const details = { cap, total: shown(used + quote), context: period }
      const message = `Nothing was sent: this call would bring the ${period}'s spending to ${details.total}, past its cap of ${cap}. Raise the cap in the settings to go on.`
      if (quote > left) throw new FubiError('over_cap', message, details)
      allowance.narrow(left - quote, cap)
    }
    this.#underWay.add(allowance)
    return []
  }

  /** Where a cap has been set or lowered under running calls, they share what it leaves. */
  async #shareAnew(): Promise<void> {
    const priced = [...this.#underWay].filter(({ bid }) => bid.quoted)
    const balances = await Promise.all(priced.map(({ bid }) => this.#balances(bid)))
    for (const [at, allowance] of priced.entries()) {
      for (const { cap, left, rivals, reserved } of balances[at] ?? [])
        if (reserved > left + 1e-6) allowance.narrow(left / rivals.length, cap)
    }
  }
}
