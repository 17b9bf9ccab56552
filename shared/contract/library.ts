import { z } from 'zod'
import { languages, storableText } from '../prose/text'
import { command, done, id, nothing, query } from './method'

const preferences = z
  .strictObject({
    language: z.enum(languages),
    theme: z.enum(['system', 'paper', 'night']),
    font: z.enum(['serif', 'kai', 'sans', 'own']),
    /** The name of an installed font. */
    ownFont: storableText.max(100),
    fontSize: z.int().min(10).max(48),
    lineHeight: z.number().min(1).max(3),
    pageWidth: z.int().min(400).max(2000),
    typewriter: z.boolean(),
    spelling: z.enum(['us', 'gb', 'off']),
    /** Where the author was; null in the library. */
    place: z.strictObject({ workId: id, chapterId: id.nullable() }).nullable(),
  })
  .partial()
export type Preferences = z.infer<typeof preferences>

/** The preferences that are also known while the library is shut. */
export const appearance = preferences.pick({ language: true, theme: true })

export const library = {
  'preferences.get': query(nothing, preferences, ['preferences']),
  'preferences.set': command(preferences, done),
}
