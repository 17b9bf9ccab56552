import { z } from 'zod'
import type { Agent } from './agent'

/** The reviewers read the same, so that their prompts start with the writer's. */
const reads = ['text', 'entities', 'threads', 'outline', 'digests', 'rules', 'style', 'shelf'] as const

const input = z.object({ heading: z.string(), length: z.int() })
export type Brief = z.infer<typeof input>

export const writer: Agent<Brief> = { name: 'writer', tier: 'writer', input, reads, writes: [] }
