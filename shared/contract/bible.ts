import { z } from 'zod'
import { storableText } from '../prose/text'
import { command, id, inChapter, inWork, name, paragraphs, query } from './method'
import { importance } from './threads'

const position = z.int().min(1)

const fileEntity = z.strictObject({
  name,
  type: name.default('character'),
  role: name.optional(),
  since: position.optional(),
  aliases: z.array(z.union([name, z.strictObject({ name, since: position.optional() })])).default([]),
  facts: z
    .array(
      z.strictObject({
        field: name,
        value: storableText.trim().min(1),
        chapter: position.optional(),
        quote: paragraphs.optional(),
      }),
    )
    .default([]),
})

const fileThread = z.strictObject({
  title: name,
  note: paragraphs.default(''),
  importance: importance.default('minor'),
  planted: position.optional(),
  quote: paragraphs.optional(),
  due: z.tuple([position, position]).optional(),
  entities: z.array(name).default([]),
  steps: z
    .array(z.strictObject({ chapter: position, note: paragraphs.default(''), closes: z.boolean().default(false) }))
    .default([]),
})

/** A bible as a file holds it. Chapters are named by position; one left out means "from the start". */
export const bibleFile = z.strictObject({
  entities: z.array(fileEntity).default([]),
  threads: z.array(fileThread).default([]),
})
export type BibleFile = z.infer<typeof bibleFile>

const card = z.object({
  id,
  name: z.string(),
  type: z.string(),
  protagonist: z.boolean(),
  aliases: z.array(z.string()),
  fields: z.array(
    z.object({
      field: z.string(),
      /** `position` is where a value became true; 0 is "from the start". */
      values: z.array(z.object({ value: z.string(), position: z.int(), quote: z.string().nullable() })),
    }),
  ),
})
export type Card = z.infer<typeof card>

export const bible = {
  /** The entities that a chapter names, and the protagonists, as they stand at its end. */
  'bible.cast': query(inChapter, z.array(card), ['names', 'facts', 'mentions']),
  'bible.import': command(inWork.extend({ file: bibleFile }), z.object({ entities: z.int(), threads: z.int() })),
}
