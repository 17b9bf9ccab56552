import { z } from 'zod'
import { languages, storableText } from '../prose/text'
import { encodings } from './files'
import { command, done, id, inChapter, inWork, line, name, paragraphs, query } from './method'
import { quote } from './spending'

export const bindingFlags = ['shown', 'searchable', 'sent'] as const
const binding = z.strictObject({ shown: z.boolean(), searchable: z.boolean(), sent: z.boolean() })
export type Binding = z.infer<typeof binding>

/** Nothing goes to a model until the author says so. */
export const usualBinding: Binding = { shown: true, searchable: true, sent: false }

const kind = z.enum(['book', 'note'])

const item = z.object({
  id,
  title: z.string(),
  kind,
  /** To the work that was asked about. */
  binding: binding.nullable(),
  /** The newest first. */
  versions: z.array(
    z.object({
      version: z.int(),
      active: z.boolean(),
      language: z.enum(languages),
      length: z.int(),
      sections: z.int(),
      createdAt: z.string(),
    }),
  ),
})
export type ShelfItem = z.infer<typeof item>

const passage = z.object({ itemId: id, title: z.string(), position: z.int(), heading: z.string(), text: z.string() })
export type ShelfPassage = z.infer<typeof passage>

export const patternKind = z.enum(['opening', 'hook', 'payoff'])

const pattern = z.object({
  id,
  kind: patternKind,
  name: z.string(),
  method: z.string(),
  quote: z.string(),
  /** Where the quote stands. */
  title: z.string(),
  heading: z.string(),
  confirmed: z.boolean(),
})
export type Pattern = z.infer<typeof pattern>

const ofItem = z.strictObject({ itemId: id })
const inItem = inWork.extend(ofItem.shape)
/** With `itemId`, it is a new version of that reference. With `workId`, it is also bound to that work. */
const arrival = z.strictObject({ itemId: id.optional(), workId: id.optional() })
/** `known`: the shelf had this very text, and took nothing new. */
const shelved = z.object({ id, version: z.int(), known: z.boolean() })
/** Counted in the reference's chapters, front matter aside. */
const study = inItem.extend({ from: z.int().min(1).default(1), count: z.int().min(1).max(200).default(3) })

export const shelf = {
  /** The whole shelf, which belongs to the library. */
  'shelf.list': query(inWork, z.array(item), ['shelf']),
  /** Takes a file in any format that a manuscript can have, or a folder's files. */
  'shelf.import': command(
    arrival.extend({
      files: z.array(z.strictObject({ name: storableText.min(1).max(1000), base64: z.string() })).min(1),
      encoding: z.enum(encodings).optional(),
      title: name.optional(),
    }),
    shelved,
  ),
  'shelf.writeNote': command(arrival.extend({ title: name, text: storableText.trim().min(1).max(500_000) }), shelved),
  'shelf.activate': command(ofItem.extend({ version: z.int().min(1) }), done),
  /** A removed reference reaches no work. Importing it again also brings it back. */
  'shelf.setRemoved': command(ofItem.extend({ removed: z.boolean() }), done),
  /** Null unbinds. */
  'shelf.bind': command(inItem.extend({ binding: binding.nullable() }), done),
  /** Only the references that are bound as searchable. */
  'shelf.search': query(inWork.extend({ text: line }), z.array(passage), ['shelf']),
  /** Only a reference that is bound as shown. */
  'shelf.read': query(
    inItem.extend({ position: z.int().min(1).default(1) }),
    z.object({ headings: z.array(z.string()), text: z.string() }),
    ['shelf'],
  ),

  'patterns.quote': query(study, quote, ['shelf', 'providers']),
  /** Starts a job that takes chapters of a reference apart. The reference must be bound as sent. */
  'patterns.study': command(study, z.object({ jobId: id })),
  /** Those of the references that are bound to the work, less the declined. */
  'patterns.list': query(inWork, z.array(pattern), ['shelf']),
  'patterns.decide': command(
    inWork.extend({ ids: z.array(id).min(1).max(1000), state: z.enum(['confirmed', 'declined', 'pending']) }),
    done,
  ),
  'patterns.revise': command(inWork.extend({ patternId: id, name, method: paragraphs.min(1) }), done),
  'patterns.chosen': query(inChapter, z.array(id), ['shelf', 'plans']),
  'patterns.choose': command(inChapter.extend({ patternId: id, chosen: z.boolean() }), done),
}
