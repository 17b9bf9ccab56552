import { jsonrepair } from 'jsonrepair'
import { z } from 'zod'
import { messageOf } from '@shared/errors'
import { storable } from '@shared/prose/text'
import { ProviderError, type OutputSchema, type Turn } from './adapters/adapter'

export function outputSchema(name: string, schema: z.ZodType): OutputSchema {
  const { $schema, ...json } = z.toJSONSchema(schema)
  return { name, json }
}

/** For a model that cannot be handed a schema, the prompt carries it. JSON mode also demands the word "JSON". */
export function withSchemaInPrompt(turns: readonly Turn[], { json }: OutputSchema): Turn[] {
  const demand = `Reply with one JSON object and nothing else. Its JSON Schema:\n${JSON.stringify(json)}`
  const asking = turns.findIndex(({ role }) => role === 'user')
  return turns.map((turn, at) => (at === asking ? { ...turn, parts: [...turn.parts, demand] } : turn))
}

export function correction(reply: string, problem: string): Turn[] {
  if (!reply.trim()) return []
  return [
    { role: 'assistant', parts: [reply] },
    { role: 'user', parts: [`That is not the JSON asked for:\n${problem}\nSend the whole object again, corrected.`] },
  ]
}

/** Reads the JSON object in a finished reply, through code fences, chatter and slips of syntax. */
export function parseReply<T>(reply: string, schema: z.ZodType<T>): { value: T; raw: object } {
  let raw: unknown
  try {
    const json = jsonrepair(reply.slice(reply.indexOf('{'), reply.lastIndexOf('}') + 1))
    raw = JSON.parse(json, (_, value: unknown) => (typeof value === 'string' ? storable(value) : value))
  } catch (error) {
    throw new ProviderError('bad_output', `not JSON: ${messageOf(error)}`)
  }
  const parsed = schema.safeParse(raw)
  if (!parsed.success) throw new ProviderError('bad_output', z.prettifyError(parsed.error))
  return { value: parsed.data, raw: raw as object }
}
