import { z } from 'zod'
import { languages } from '../prose/text'
import { command, done, id, nothing, query } from './method'

const preferences = z
  .strictObject({
    language: z.enum(languages),
    theme: z.enum(['system', 'paper', 'night']),
    /** Where the author was; null in the library. */
    place: z.strictObject({ workId: id, chapterId: id.nullable() }).nullable(),
  })
  .partial()
export type Preferences = z.infer<typeof preferences>

const job = z.object({ id, kind: z.enum(['import', 'export']), label: z.string(), done: z.int(), total: z.int() })
export type Job = z.infer<typeof job>

export const library = {
  'preferences.get': query(nothing, preferences, ['preferences']),
  'preferences.set': command(preferences, done),
  'jobs.running': query(nothing, z.array(job), ['jobs']),
  'jobs.cancel': command(z.strictObject({ jobId: id }), done),
}
