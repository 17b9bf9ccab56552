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

export const library = {
  'preferences.get': query(nothing, preferences, ['preferences']),
  'preferences.set': command(preferences, done),
}
