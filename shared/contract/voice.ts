import { z } from 'zod'
import { storableText } from '../prose/text'
import { command, id, inWork, query } from './method'

/** With fewer new rewrites than this, no model is asked. */
export const fewestRewrites = 3

export const rewrite = z.object({ draft: storableText, own: storableText })
export type Rewrite = z.infer<typeof rewrite>

const lesson = z.object({ id, text: z.string(), examples: z.array(rewrite) })

export const voice = {
  /** The suggested rules that wait, and how many of the author's latest rewrites no model has yet read. */
  'voice.get': query(
    inWork,
    z.object({ lessons: z.array(lesson), unread: z.int() }),
    [],
    ['suggestions', 'rules', 'text', 'chapters'],
  ),
  /** Has a model read those rewrites and suggest rules. They wait as suggestions of the source `voice`. Gives how many. */
  'voice.learn': command(inWork, z.int()),
}
