import { z } from 'zod'
import { command, done, id, inWork, paragraphs, query } from './method'

/** With fewer new rewrites than this, no model is asked. */
export const fewestRewrites = 3

const rewrite = z.object({ draft: z.string(), own: z.string() })
export type Rewrite = z.infer<typeof rewrite>

const lesson = z.object({ id, text: z.string(), examples: z.array(rewrite) })
export type Lesson = z.infer<typeof lesson>

export const voice = {
  /** The suggested rules that wait, and how many of the author's latest rewrites no model has yet read. */
  'voice.get': query(
    inWork,
    z.object({ lessons: z.array(lesson), unread: z.int() }),
    [],
    ['rules', 'text', 'chapters'],
  ),
  /** Has a model read those rewrites and suggest rules. Gives how many it suggested. */
  'voice.learn': command(inWork, z.int()),
  /** With `text`, which may be reworded, the suggestion becomes a rule of the work. Without, it is turned down. */
  'voice.decide': command(inWork.extend({ lessonId: id, text: paragraphs.min(1).optional() }), done),
}
