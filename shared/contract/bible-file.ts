import { z } from 'zod'
import { roleNamed } from '../bible/built-in-types'
import { typeDef } from '../bible/schema'
import { storableText } from '../prose/text'
import { command, inWork, name, paragraphs, query } from './method'
import { importance } from './threads'
import { noteText } from './world'

const position = z.int().min(1)
const window = z.tuple([position, position])
const quote = paragraphs.optional()
const scalar = z.union([paragraphs, z.number(), z.boolean()])
const values = z.record(name, paragraphs).optional()

const fact = z.strictObject({
  field: name,
  /** A list sets the field to those values; null clears it. */
  value: z.union([scalar, z.array(scalar), z.null()]),
  op: z.enum(['set', 'add', 'unset']).optional(),
  canon: z.boolean().optional(),
  chapter: position.optional(),
  quote,
})
export type FileFact = z.infer<typeof fact>

const entity = z.strictObject({
  name,
  type: name.default('character'),
  role: name.overwrite(roleNamed).optional(),
  since: position.optional(),
  aliases: z.array(z.union([name, z.strictObject({ name, since: position.optional() })])).default([]),
  sameAs: z.strictObject({ name, since: position.optional() }).optional(),
  facts: z.array(fact).default([]),
})

const thread = z.strictObject({
  title: name,
  note: paragraphs.default(''),
  payoff: paragraphs.default(''),
  importance: importance.default('minor'),
  planted: position.optional(),
  quote,
  due: window.optional(),
  entities: z.array(name).default([]),
  /** Titles of threads. */
  needs: z.array(name).default([]),
  steps: z
    .array(
      z.strictObject({
        chapter: position,
        note: paragraphs.default(''),
        quote,
        closes: z.boolean().optional(),
        abandons: z.boolean().optional(),
        postponesTo: window.optional(),
      }),
    )
    .default([]),
})

const list = <Item extends z.ZodType>(item: Item) => z.array(item).max(100_000).default([])

/** A bible as a file holds it. Chapters are named by position; one left out means "from the start". */
export const bibleFile = z.strictObject({
  types: list(typeDef),
  entities: list(entity),
  relations: list(
    z.strictObject({
      from: name,
      to: name,
      type: name,
      since: position.optional(),
      until: position.optional(),
      quote,
      values,
    }),
  ),
  events: list(
    z.strictObject({
      title: name,
      type: name.default('event'),
      chapter: position.optional(),
      quote,
      entities: z.array(name).default([]),
      values,
    }),
  ),
  threads: list(thread),
  /** Narrative state. */
  work: list(fact),
  chapters: list(fact.required({ chapter: true })),
  notes: list(
    z.strictObject({
      title: name,
      text: noteText.default(''),
      decided: z.boolean().default(false),
      chapter: position.optional(),
    }),
  ),
})
export type BibleFile = z.infer<typeof bibleFile>

export const bibleFormats = ['json', 'md', 'csv'] as const
export type BibleFormat = (typeof bibleFormats)[number]

const added = z.object({
  entities: z.int(),
  facts: z.int(),
  threads: z.int(),
  /** Those whom the file names without listing them, and the quotes that their chapters lack. Each has a warning. */
  unlisted: z.int(),
  unquoted: z.int(),
  warnings: z.array(z.string()),
})
const savedFile = { fileName: storableText.max(1000), base64: z.string() }

export const bibleFiles = {
  /** Like `bible.import`, from a JSON or CSV file as it was saved. */
  'bibleFile.read': command(inWork.extend(savedFile), added),
  'bibleFile.write': command(inWork.extend({ format: z.enum(bibleFormats) }), z.object(savedFile)),
  /** Adds what the work does not have yet, all or nothing. A bare array is a list of entities. */
  'bible.import': command(
    inWork.extend({ file: z.preprocess((file) => (Array.isArray(file) ? { entities: file } : file), bibleFile) }),
    added,
  ),
  /** Leaves out the fields that are not flagged as exported. */
  'bible.export': query(inWork, bibleFile, []),
}
