import type { z } from 'zod'
import { contract, type Bridge, type Handlers, type MethodName } from '@shared/contract'
import { FubiError, toFailure } from '@shared/errors'

function describeIssues({ issues }: z.ZodError): string {
  return issues
    .slice(0, 3)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
    .join('; ')
}

/** The one door into the app: checks the input, runs the handler, and turns any error into a value. */
export function dispatcherOf(handlers: Partial<Handlers>): Bridge['call'] {
  return async (method, input) => {
    try {
      if (!Object.hasOwn(handlers, method)) throw new FubiError('unknown_method', `There is no method "${method}".`)
      const name = method as MethodName
      const args = contract[name].input.safeParse(input ?? {})
      if (!args.success) throw new FubiError('invalid_input', describeIssues(args.error))
      const handler = handlers[name] as (args: unknown) => Promise<unknown>
      return { value: await handler(args.data) }
    } catch (error) {
      return { error: toFailure(error) }
    }
  }
}
