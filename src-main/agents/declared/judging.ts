import { z } from 'zod'
import type { StructuredAgent } from '../agent'

/** The reason comes first, so that the scores follow from it. */
const verdict = z.object({ reason: z.string(), first: z.array(z.number()), second: z.array(z.number()) })

/** Scores two drafts of one chapter on a rubric, without knowing how either was made. */
export const judge: StructuredAgent<{ heading: string; criteria: number }, z.infer<typeof verdict>> = {
  name: 'judge',
  tier: 'analyst',
  input: z.object({ heading: z.string(), criteria: z.int() }),
  reads: ['text', 'entities', 'threads', 'outline', 'digests', 'rules'],
  writes: [],
  output: verdict,
}
