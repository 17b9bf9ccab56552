import { z } from 'zod'
import { agentNameOf, badSkill, writeScopes, type JsonSchema, type SkillFile } from '@shared/contract/skill-file'
import { messageOf } from '@shared/errors'
import { languages } from '@shared/prose/text'
import type { AnyAgent } from './agent'
import { listOf, proposalShapes } from './proposal-shapes'

const proposes = Object.fromEntries(writeScopes.map((scope) => [scope, scope]))

/** The key under which an answer that is not an object travels. */
export const resultKey = 'result'

function fieldsOf({ properties = {}, required }: JsonSchema): [string, z.ZodType][] {
  return Object.entries(properties).map(([key, field]) => {
    const shape = answerShape(field)
    const given = required?.includes(key) ? shape : z.preprocess((value) => value ?? null, shape.nullable())
    return [key, field.description ? given.describe(field.description) : given]
  })
}

/** The schema as providers' strict modes take it: no bounds, and a field that is not required may be null. */
function answerShape(schema: JsonSchema): z.ZodType {
  const { type, enum: choices, items = { type: 'string' } } = schema
  switch (type) {
    case 'string':
      return choices ? z.enum(choices.map(String)) : z.string()
    case 'number':
    case 'integer':
      return z.number()
    case 'boolean':
      return z.boolean()
    case 'array':
      return listOf(answerShape(items))
    case 'object':
      return z.object(Object.fromEntries(fieldsOf(schema)))
  }
}

/**
 * The schema of a skill's answer: its own fields, and a key for each scope that it writes. Undefined if it writes
 * prose.
 */
function outputOf({ output, writes }: SkillFile): AnyAgent['output'] {
  if (!output && writes.length === 0) return undefined
  const own: [string, z.ZodType][] =
    output?.type === 'object' ? fieldsOf(output) : [[resultKey, answerShape(output ?? { type: 'string' })]]
  const kept = own.filter(([key]) => !Object.hasOwn(proposes, key) || writes.some((scope) => scope === key))
  const added = writes.filter((scope) => !kept.some(([key]) => key === scope))
  return z.object(Object.fromEntries([...kept, ...added.map((scope) => [scope, proposalShapes[scope]] as const)]))
}

/** Every skill takes a `brief`, whether or not its schema lists one. */
function inputOf({ input }: SkillFile): z.ZodType<object> {
  const properties = { brief: { type: 'string' }, ...input?.properties }
  try {
    const schema = { type: 'object', required: input?.required, properties, additionalProperties: false }
    return z.fromJSONSchema(schema as z.core.JSONSchema.JSONSchema) as z.ZodType<object>
  } catch (error) {
    throw badSkill(`input: ${messageOf(error)}`, { why: 'unfit', fields: 'input' })
  }
}

/** A skill is an agent with no code. */
export function skillAgent(file: SkillFile): AnyAgent {
  const { tier, reads, writes } = file
  const prompts = Object.fromEntries(languages.map((language) => [language, file.prompt]))
  const contract = { input: inputOf(file), output: outputOf(file), reads, writes, proposes }
  return { name: agentNameOf(file), tier, system: 'planning', prompts, ...contract }
}
