import { z } from 'zod'
import { id, inWork, paragraphs, query } from './method'

const item = z.object({
  kind: z.enum(['premise', 'rule', 'entity', 'thread', 'digest', 'excerpt', 'previous', 'beats', 'note']),
  label: z.string(),
  text: z.string(),
  tokens: z.int(),
  /** Why it is sent, or why it is not. */
  reason: z.enum([
    'always',
    'plan',
    'named',
    'in_draft',
    'thread',
    'protagonist',
    'recent',
    'companion',
    'due',
    'overdue',
    'live',
    'no_digest',
    'over_budget',
    'over_limit',
  ]),
})
export type ContextItem = z.infer<typeof item>

const preview = z.object({
  items: z.array(item),
  omitted: z.array(item),
  /** Exactly what the writer would be sent. */
  prompt: z.string(),
  tokens: z.int(),
})

export const context = {
  /** Calls no model and stores nothing. With no `chapterId`, it is for the chapter after the last. */
  'context.preview': query(
    inWork.extend({ chapterId: id.optional(), beats: paragraphs.optional(), maxEntities: z.int().min(0).optional() }),
    preview,
    ['plans'],
    ['works', 'chapters', 'text', 'names', 'facts', 'threads', 'digests'],
  ),
}
