import { z } from 'zod'
import { entityTypes, roles } from '@shared/bible/built-in-types'
import { planPart } from '@shared/contract/plans'
import { patternKind } from '@shared/contract/shelf'
import type { StructuredAgent } from '../agent'
import { listOf, newEntity, newThread } from '../proposal-shapes'

const planning = <Input, Output>(agent: StructuredAgent<Input, Output>) => ({ ...agent, system: 'planning' })

/** The generators and their check read the same, so that their prompts share one prefix. None reads the shelf. */
const world = ['outline', 'rules', 'entities', 'digests'] as const
const story = [...world, 'threads', 'text'] as const

const brief = z.string()
const count = z.int()

export const planner = planning({
  name: 'planner',
  tier: 'writer',
  reads: story,
  writes: ['outline'],
  input: z.object({ parts: z.string(), about: z.string(), structures: z.string(), count, brief }),
  output: z.object({ plans: z.array(z.object({ part: planPart.exclude(['notes']), text: z.string() })) }),
})

export const outliner = planning({
  name: 'outliner',
  tier: 'analyst',
  reads: story,
  writes: ['outline', 'entities', 'threads'],
  input: z.object({ numbers: z.string(), length: z.int(), brief }),
  output: z.object({
    departure: z.string(),
    chapters: z.array(
      z.object({
        number: z.number(),
        title: z.string(),
        beats: z.string(),
        pays: listOf(z.string()),
        entities: listOf(newEntity),
        threads: listOf(newThread.extend({ due: listOf(z.number()) })),
      }),
    ),
  }),
})

export const scout = planning({
  name: 'scout',
  tier: 'light',
  reads: ['outline', 'entities', 'threads'],
  writes: ['entities', 'threads'],
  input: z.object({ heading: z.string() }),
  output: z.object({ entities: listOf(newEntity), threads: listOf(newThread) }),
})

export const worldbuilder = planning({
  name: 'worldbuilder',
  tier: 'writer',
  reads: world,
  writes: ['entities'],
  input: z.object({ count, brief }),
  output: z.object({
    entities: z.array(
      newEntity.extend({
        type: z.enum(entityTypes).exclude(['character', 'rule']),
        rules: listOf(z.object({ name: z.string(), text: z.string() })),
      }),
    ),
  }),
})

export const characterGenerator = planning({
  name: 'characters',
  tier: 'writer',
  reads: world,
  writes: ['entities'],
  input: z.object({ count, role: z.string(), brief }),
  output: z.object({
    characters: z.array(
      z.object({
        name: z.string(),
        role: z.enum(roles),
        description: z.string(),
        appearance: z.string(),
        traits: z.array(z.string()),
        speech: z.string(),
        motive: z.string(),
        backstory: z.string(),
        secret: z.string(),
        ending: z.string(),
        relations: listOf(z.object({ to: z.string(), type: z.string() })),
      }),
    ),
  }),
})

/** The continuity check of what a generator has made. */
export const vetter = planning({
  name: 'vetter',
  tier: 'analyst',
  reads: world,
  writes: [],
  input: z.object({}),
  output: z.object({ conflicts: z.array(z.object({ name: z.string(), evidence: z.string(), problem: z.string() })) }),
})

export const patternFinder = planning({
  name: 'patterns',
  tier: 'analyst',
  reads: ['shelf'],
  writes: [],
  input: z.object({}),
  output: z.object({
    patterns: z.array(z.object({ kind: patternKind, quote: z.string(), name: z.string(), method: z.string() })),
  }),
})
