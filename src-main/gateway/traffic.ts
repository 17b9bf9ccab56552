import { setTimeout as sleep } from 'node:timers/promises'
import type { Provider } from '@shared/contract/providers'
import { FubiError, type ErrorCode } from '@shared/errors'
import type { Run } from '../ledger/runs'

/** Ends early, and quietly, when `signal` aborts. */
export const pause = (ms: number, signal: AbortSignal): Promise<void> =>
  sleep(ms, undefined, { signal }).catch(() => undefined)

/** Waits for `event`, until `signal` aborts or for `limitMs` at most. */
export async function waitFor(event: Promise<unknown>, signal: AbortSignal, limitMs = 2 ** 31 - 1): Promise<void> {
  if (signal.aborted) return
  const { opened, open } = latch()
  const timer = setTimeout(open, limitMs)
  signal.addEventListener('abort', open)
  await Promise.race([event, opened]).finally(() => {
    clearTimeout(timer)
    signal.removeEventListener('abort', open)
  })
}

export function latch(): { opened: Promise<void>; open: () => void } {
  let open: () => void = () => undefined
  return { opened: new Promise<void>((resolve) => (open = resolve)), open }
}

/** A prefix can be read from the cache only once its first call has begun to answer, so that call goes ahead. */
export class Leads {
  readonly #begun = new WeakMap<Run, Map<string, Promise<void>>>()

  /** Returns when the call may go, with the function to call once it has begun to answer, or has failed. */
  async join(run: Run, lane: string, limitMs: number, signal: AbortSignal): Promise<() => void> {
    const ofRun = this.#begun.get(run) ?? new Map<string, Promise<void>>()
    this.#begun.set(run, ofRun)
    const lead = ofRun.get(lane)
    const { opened, open } = latch()
    if (lead) await waitFor(lead, signal, limitMs)
    else ofRun.set(lane, opened)
    return open
  }
}

const outages: ReadonlySet<ErrorCode> = new Set(['provider_down', 'timeout', 'rate_limited', 'stream_cut'])
const outagesToOpen = 3

/** Rests a provider once three calls in a row have failed, retries and all. One more after the rest starts another. */
export class Breakers {
  readonly #states = new Map<string, { outages: number; restsUntil: number }>()

  constructor(private readonly restMs: number) {}

  /** Why the provider may not be called now. */
  refusal({ id, name }: Provider): FubiError | undefined {
    const seconds = Math.ceil(((this.#states.get(id)?.restsUntil ?? 0) - Date.now()) / 1000)
    if (seconds <= 0) return undefined
    const message = `${name} keeps failing or has asked for a pause, so nothing was sent. Try again in ${seconds} s, or test it in the settings.`
    return new FubiError('provider_paused', message, { provider: name, seconds })
  }

  /** `askedMs` is a rest that the provider itself asked for. */
  record(providerId: string, failure: ErrorCode, askedMs: number): void {
    if (!outages.has(failure)) return this.reset(providerId)
    const before = this.#states.get(providerId) ?? { outages: 0, restsUntil: 0 }
    const count = before.outages + 1
    const restMs = Math.max(askedMs, count >= outagesToOpen ? this.restMs : 0)
    this.#states.set(providerId, { outages: count, restsUntil: Math.max(before.restsUntil, Date.now() + restMs) })
  }

  reset(providerId: string): void {
    this.#states.delete(providerId)
  }
}
