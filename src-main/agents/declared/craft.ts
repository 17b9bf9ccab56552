import { z } from 'zod'
import { dimensionKeys } from '@shared/contract/style'
import type { StructuredAgent } from '../agent'

const description = z.object({
  dimensions: z.array(z.object({ key: z.enum(dimensionKeys), note: z.string(), quote: z.string() })),
})

/** Describes a sample's style, beyond what code counts. */
export const stylist: StructuredAgent<object, z.infer<typeof description>> = {
  name: 'stylist',
  tier: 'analyst',
  input: z.object({}),
  reads: ['text'],
  writes: [],
  output: description,
}
