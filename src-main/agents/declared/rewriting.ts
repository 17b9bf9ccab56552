import { z } from 'zod'
import type { Agent } from '../agent'
import { writer } from '../built-in'

const input = z.object({ heading: z.string(), task: z.string(), length: z.int() })

/** Help at the caret. `task` is the wording of the chosen action, followed by the author's own instruction. */
export const reviser: Agent<z.infer<typeof input>> = {
  name: 'reviser',
  tier: 'writer',
  input,
  reads: writer.reads,
  writes: [],
}
