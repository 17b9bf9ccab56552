import { z } from 'zod'
import { command, done, id, inChapter } from './method'
import { importance, stepKind } from './threads'

const change = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('digest'), text: z.string() }),
  z.object({ kind: z.literal('entity'), name: z.string(), type: z.string(), description: z.string() }),
  z.object({
    kind: z.literal('fact'),
    entity: z.string(),
    entityType: z.string(),
    field: z.string(),
    op: z.enum(['set', 'add', 'unset']),
    value: z.string(),
    /** What memory holds now, where this would replace it. */
    before: z.string().nullable(),
  }),
  z.object({
    kind: z.literal('thread'),
    title: z.string(),
    note: z.string(),
    importance,
    entities: z.array(z.string()),
  }),
  z.object({
    kind: z.literal('step'),
    threadId: id,
    code: z.string(),
    title: z.string(),
    step: stepKind,
    note: z.string(),
  }),
])
export type MemoryChange = z.infer<typeof change>

export const proposal = z.object({
  id,
  change,
  quote: z.string().nullable(),
  risk: z.enum(['low', 'medium', 'high']),
  ticked: z.boolean(),
  state: z.enum(['pending', 'confirmed', 'declined', 'expired']),
})
export type Proposal = z.infer<typeof proposal>

export const proposals = {
  'proposals.tick': command(inChapter.extend({ proposalId: id, ticked: z.boolean() }), done),
  /** Remembers a proposal that was left waiting when its chapter was accepted. */
  'proposals.confirm': command(inChapter.extend({ proposalId: id }), done),
}
