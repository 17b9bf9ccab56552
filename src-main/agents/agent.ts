import type { z } from 'zod'
import type { AgentSettings, Prompts } from '@shared/contract/agents'
import type { Tier } from '@shared/contract/providers'
import type { Scope } from '@shared/contract/skill-file'

export type { Scope }

/** A piece of the story for a prompt. It is sent as delimited data, and only to an agent that reads its scope. */
export interface Material {
  scope: Scope
  title: string
  text: string
  /** The writer and all reviewers of a chapter are sent it, so a cached prefix may end with it. */
  common?: boolean
}

/** An agent is a declaration. Its prompt is `resources/prompts/<language>/<name>.md`, filled from its input. */
export interface Agent<Input> extends Partial<AgentSettings> {
  name: string
  tier: Tier
  input: z.ZodType<Input>
  /** The parts of the story that it is sent. Material of any other scope is left out of its prompt. */
  reads: readonly Scope[]
  /** The parts of the story for which it may propose changes. Any other proposal is dropped, and audited. */
  writes: readonly Scope[]
  /** The file of its system prompt, if that is not `system`. */
  system?: string
  /** The keys of its output that propose something, where those are not `proposalScopes`. */
  proposes?: Readonly<Record<string, Scope>>
  /** Its prompts, where they do not come from files: a skill's, or those that the author has edited. */
  prompts?: Prompts
  /** Set once the author's changes are applied; 0 is as it was shipped. */
  version?: number
}

/** An agent that answers in JSON. Any other writes prose. */
export interface StructuredAgent<Input, Output> extends Agent<Input> {
  /** Keeps to what every provider's strict mode takes: all fields required, and no bounds or patterns. */
  output: z.ZodType<Output>
}

export type AnyAgent = Agent<object> & { output?: z.ZodType }

/** The keys of an agent's output that propose something, and the scope that each needs. */
export const proposalScopes: Readonly<Record<string, Scope>> = {
  digest: 'digests',
  entities: 'entities',
  facts: 'entities',
  planted: 'threads',
  steps: 'threads',
}
