import { z } from 'zod'
import { beatKinds } from '@shared/contract/pace'
import type { Agent, StructuredAgent } from './agent'
import { extraction, threadChanges } from './memory-shapes'
import { listOf } from './proposal-shapes'

// Output schemas keep to what every provider's strict mode takes: all fields required, and no bounds or patterns.

/** The writer and the five checkers read the same, so that their prompts share one prefix. */
const reads = ['text', 'entities', 'threads', 'outline', 'digests', 'rules', 'style', 'shelf'] as const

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
    lacking: listOf(z.string()),
  }),
})

export const threadAnalyst = checker({
  name: 'threads',
  tier: 'analyst',
  writes: ['threads'],
  output: threadChanges,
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
    beats: listOf(z.object({ kind: z.enum(beatKinds), quote: z.string() })),
    findings: z.array(remark(['padding', 'rushed', 'opening', 'ending'])),
  }),
})

export const extractor = checker({
  name: 'extractor',
  tier: 'analyst',
  writes: ['digests', 'entities'],
  output: extraction,
})
