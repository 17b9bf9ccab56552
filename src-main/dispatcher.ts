import { contract, type Bridge, type Handlers, type MethodName } from '@shared/contract'
import { checked, FubiError, toFailure } from '@shared/errors'

import type { Log } from './ledger/log'

const slowMs = 1000

/** The one door into the app: checks the input, runs the handler, and turns any error into a value. */
export function dispatcherOf(handlers: Partial<Handlers>, log?: Log): Bridge['call'] {
  return async (method, input) => {
    const started = performance.now()
    // What a caller sends as a method's name may be any text.
    const fields = () => ({
      ...(Object.hasOwn(contract, method) && { method }),
      ms: Math.round(performance.now() - started),
    })
    try {
      if (!Object.hasOwn(handlers, method)) throw new FubiError('unknown_method', `There is no method "${method}".`)
      const name = method as MethodName
      const args = checked<unknown>(contract[name].input, input ?? {})
      const handler = handlers[name] as (args: unknown) => Promise<unknown>
      const value = await handler(args)
      if (performance.now() - started > slowMs) log?.note('slow', fields())
      return { value }
    } catch (error) {
      log?.failure(error, fields())
      return { error: toFailure(error) }
    }
  }
}
