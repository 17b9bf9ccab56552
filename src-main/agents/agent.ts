import type { z } from 'zod'
import type { Tier } from '@shared/contract/providers'

/** The parts of a work that an agent may be given, or may propose changes to. */
export type Scope = 'text' | 'entities' | 'threads' | 'outline' | 'digests' | 'rules' | 'style'

/** A piece of the story for a prompt. It is sent as delimited data, and only to an agent that reads its scope. */
export interface Material {
  scope: Scope
  title: string
  text: string
}

/** An agent is a declaration. Its prompt is `resources/prompts/<language>/<name>.md`, filled from its input. */
export interface Agent<Input> {
  name: string
  tier: Tier
  input: z.ZodType<Input>
  reads: readonly Scope[]
  writes: readonly Scope[]
}

export interface StructuredAgent<Input, Output> extends Agent<Input> {
  output: z.ZodType<Output>
}

/** The keys of an agent's output that propose something, and the scope that each needs. */
export const proposalScopes: Readonly<Record<string, Scope>> = {
  digest: 'digests',
  entities: 'entities',
  facts: 'entities',
  planted: 'threads',
  steps: 'threads',
}
