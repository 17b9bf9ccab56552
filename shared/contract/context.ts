import { z } from 'zod'
import { command, done, id, inChapter, inWork, paragraphs, query } from './method'

const item = z.object({
  kind: z.enum([
    'premise',
    'state',
    'rule',
    'entity',
    'passage',
    'thread',
    'summary',
    'digest',
    'excerpt',
    'previous',
    'recalled',
    'voice',
    'guide',
    'style',
    'outline',
    'shelf',
    'pattern',
    'brief',
    'beats',
    'note',
  ]),
  /** The entity or thread, which the author can pin or exclude. */
  targetId: id.optional(),
  label: z.string(),
  text: z.string(),
  tokens: z.int(),
  /** Why it is sent, or why it is not. */
  reason: z.enum([
    'always',
    'plan',
    'pinned',
    'named',
    'in_draft',
    'thread',
    'protagonist',
    'recent',
    'companion',
    'long_absent',
    'shares_words',
    'own_words',
    'unaccepted',
    'due',
    'overdue',
    'live',
    'rolled_up',
    'no_digest',
    'excluded',
    'stale',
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
  /** It was cut down to fit the writer's window. */
  refitted: z.boolean(),
})

export const context = {
  /** Calls no model and stores nothing. With no `chapterId`, it is for the chapter after the last. */
  'context.preview': query(
    inWork.extend({ chapterId: id.optional(), beats: paragraphs.optional(), maxEntities: z.int().min(0).optional() }),
    preview,
    ['plans'],
    [
      'works',
      'chapters',
      'text',
      'schemas',
      'names',
      'facts',
      'relations',
      'threads',
      'digests',
      'rules',
      'style',
      'pace',
      'outline',
      'shelf',
      'briefs',
      'candidates',
      'agents',
      'providers',
    ],
  ),
  /** Pins an entity or a thread to this chapter's context, keeps it out, or with null leaves it to the ranking. */
  'context.choose': command(
    inChapter.extend({ targetId: id, choice: z.enum(['pinned', 'excluded']).nullable() }),
    done,
  ),
}
