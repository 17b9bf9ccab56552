import { z } from 'zod'
import { command, done, id, name, nothing, query } from './method'

export const tiers = ['writer', 'analyst', 'light'] as const
export type Tier = (typeof tiers)[number]

const protocol = z.enum(['openai'], 'Only the "openai" protocol is supported')

const secret = z
  .string()
  .trim()
  .regex(/^[!-~]{1,2000}$/, 'A key has only printable ASCII characters, and no spaces')

const key = z.discriminatedUnion('source', [
  z.strictObject({ source: z.literal('none') }),
  /** `session` holds the key in memory until Fubi quits. */
  z.strictObject({ source: z.enum(['keychain', 'session']), secret }),
  z.strictObject({ source: z.literal('env'), variable: z.string().regex(/^[A-Za-z_]\w*$/, 'Not a variable name') }),
])
export type KeyInput = z.infer<typeof key>

const url = z
  .url({ protocol: /^https?$/, error: 'The address must start with http:// or https://', abort: true })
  .refine((address) => !/^[^/]*\/\/[^/]*@|[?#]/.test(address), 'The address may not hold a password or a query')

const provider = z.object({
  id,
  name: z.string(),
  protocol,
  url: z.string(),
  model: z.string(),
  keySource: z.enum(['none', 'keychain', 'session', 'env']),
  keyVariable: z.string().nullable(),
})
export type Provider = z.infer<typeof provider>

const route = z.strictObject({ providerId: id, model: name })
export type Route = z.infer<typeof route>

export const providers = {
  /** Each tier's chain is tried in order. */
  'providers.list': query(
    nothing,
    z.object({ providers: z.array(provider), chains: z.record(z.enum(tiers), z.array(route)) }),
    ['providers'],
  ),
  /** The first provider serves every tier; a later one joins their chains only as a `fallback`. */
  'providers.add': command(
    z.strictObject({
      name,
      protocol,
      url,
      model: name,
      key: key.default({ source: 'none' }),
      fallback: z.boolean().default(false),
    }),
    provider,
  ),
  /** With no `key` the old one stays, unless the address moves to another server. */
  'providers.update': command(
    z.strictObject({ providerId: id, name, url, model: name, key: key.optional() }),
    provider,
  ),
  'providers.remove': command(z.strictObject({ providerId: id }), done),
  /** Asks the provider's model for one word. */
  'providers.test': command(z.strictObject({ providerId: id }), z.object({ milliseconds: z.number() })),
  'providers.setChain': command(z.strictObject({ tier: z.enum(tiers), chain: z.array(route).max(10) }), done),
}
