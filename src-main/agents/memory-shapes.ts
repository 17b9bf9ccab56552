import { z } from 'zod'
import { entityTypes } from '@shared/bible/built-in-types'
import { importance, stepKind } from '@shared/contract/memory-changes'
import { listOf } from './proposal-shapes'

// How a model says what a chapter has changed.

export const threadChanges = z.object({
  steps: z.array(z.object({ code: z.string(), kind: stepKind, quote: z.string(), note: z.string() })),
  planted: z.array(
    z.object({ title: z.string(), quote: z.string(), note: z.string(), importance, entities: z.array(z.string()) }),
  ),
})

export const extraction = z.object({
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
  relations: listOf(
    z.object({ from: z.string(), to: z.string(), type: z.string(), quote: z.string(), ended: z.boolean() }),
  ),
  events: listOf(
    z.object({
      title: z.string(),
      quote: z.string(),
      entities: z.array(z.string()),
      time: z.string(),
      consequence: z.string(),
    }),
  ),
})
