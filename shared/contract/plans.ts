import { z } from 'zod'
import { command, done, id, inChapter, paragraphs, query } from './method'

const plan = z.object({ beats: z.string(), notes: z.array(z.object({ id, text: z.string() })) })
export type Plan = z.infer<typeof plan>

export const plans = {
  'plans.get': query(inChapter, plan, ['plans']),
  'plans.setBeats': command(inChapter.extend({ beats: paragraphs }), done),
  'plans.removeNote': command(inChapter.extend({ noteId: id }), done),
}
