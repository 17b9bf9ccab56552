import { z } from 'zod'
import { importance, stepKind } from '@shared/contract/threads'
import { entityTypes } from '@shared/bible/built-in-types'
import type { Agent, StructuredAgent } from './agent'

// Output schemas keep to what every provider's strict mode takes: all fields required, and no bounds or patterns.

/** The writer and the five checkers read the same, so that their prompts share one prefix. */
const reads = ['text', 'entities', 'threads', 'outline', 'digests', 'rules', 'style'] as const

const input = z.object({ heading: z.string(), length: z.int() })
export type Brief = z.infer<typeof input>

export const writer: Agent<Brief> = { name: 'writer', tier: 'writer', input, reads, writes: [] }

const checker = <Output>(agent: Omit<StructuredAgent<Brief, Output>, 'input' | 'reads'>) => ({ ...agent, input, reads })

const remark = <const Kinds extends readonly string[]>(kinds: Kinds) =>
  z.object({ kind: z.enum(kinds), quote: z.string(), problem: z.string(), fix: z.string().nullable() })

export const continuity = checker({
  name: 'continuity',
  tier: 'analyst',
  writes: [],
  output: z.object({
    findings: z.array(remark(['character', 'world', 'geography', 'time', 'detail']).extend({ evidence: z.string() })),
  }),
})

export const threadAnalyst = checker({
  name: 'threads',
  tier: 'analyst',
  writes: ['threads'],
  output: z.object({
    steps: z.array(z.object({ code: z.string(), kind: stepKind, quote: z.string(), note: z.string() })),
    planted: z.array(
      z.object({ title: z.string(), quote: z.string(), note: z.string(), importance, entities: z.array(z.string()) }),
    ),
  }),
})

export const styleAuditor = checker({
  name: 'style',
  tier: 'light',
  writes: [],
  output: z.object({ findings: z.array(remark(['voice', 'stock', 'telling', 'repetition'])), score: z.number() }),
})

export const paceChecker = checker({
  name: 'pace',
  tier: 'light',
  writes: [],
  output: z.object({
    tension: z.array(z.number()),
    hook: z.boolean(),
    findings: z.array(remark(['padding', 'rushed', 'ending'])),
  }),
})

/** A list that is asked for, but that a model without a schema tends to leave out when it is empty. */
const oftenNone = <Item extends z.ZodType>(item: Item) => z.preprocess((list) => list ?? [], z.array(item))

export const extractor = checker({
  name: 'extractor',
  tier: 'analyst',
  writes: ['digests', 'entities'],
  output: z.object({
    digest: z.string(),
    entities: z.array(
      z.object({ name: z.string(), type: z.enum(entityTypes), quote: z.string(), description: z.string() }),
    ),
    facts: z.array(
      z.object({
        entity: z.string(),
        field: z.string(),
        quote: z.string(),
        value: z.string(),
        ended: z.boolean(),
      }),
    ),
    relations: oftenNone(
      z.object({ from: z.string(), to: z.string(), type: z.string(), quote: z.string(), ended: z.boolean() }),
    ),
    events: oftenNone(
      z.object({
        title: z.string(),
        quote: z.string(),
        entities: z.array(z.string()),
        time: z.string(),
        consequence: z.string(),
      }),
    ),
  }),
})
