import { z } from 'zod'
import { typeDef } from '../bible/schema'
import { command, done, id, inChapter, inWork, line, name, paragraphs, query } from './method'
import { stamp } from './memory'

/** The bible after a chapter: by default after the last, and with null before the first. */
export const asOf = inWork.extend({ asOf: id.nullable().optional() })
/** A chapter, or with null "from the start". */
export const since = id.nullable().default(null)

const held = z.object({
  factId: id,
  value: z.string(),
  /** The value in words. */
  text: z.string(),
  /** Where it became true; 0 is "from the start". */
  position: z.int(),
  quote: z.string().nullable(),
  canon: z.boolean(),
})
export type Held = z.infer<typeof held>

const fieldState = z.object({ field: z.string(), label: z.string(), values: z.array(held) })
export type FieldState = z.infer<typeof fieldState>

const entry = z.object({
  id,
  name: z.string(),
  type: z.string(),
  typeLabel: z.string(),
  role: z.string().nullable(),
  aliases: z.array(z.string()),
})
export type Entry = z.infer<typeof entry>

const card = entry.extend({ fields: z.array(fieldState) })
export type Card = z.infer<typeof card>

const loggedFact = stamp.extend({
  field: z.string(),
  op: z.enum(['set', 'add', 'unset', 'change']),
  value: z.string().nullable(),
  text: z.string(),
  canon: z.boolean(),
})
export type LoggedFact = z.infer<typeof loggedFact>

/** An entity's id, or the narrative state of the `work` or of the `chapter` in question. */
const subject = id

const profile = z.object({
  entry: entry.extend({ since: id.nullable() }),
  /** Its aliases, and the entities that turned out to be it. */
  names: z.array(stamp.extend({ name: z.string(), merged: z.boolean() })),
  appearances: z.array(z.object({ position: z.int(), count: z.int() })),
})
export type Profile = z.infer<typeof profile>

const memoryTopics = ['chapters', 'schemas', 'names', 'facts'] as const

export const bible = {
  'schemas.list': query(inWork, z.array(typeDef.extend({ version: z.int() })), ['schemas']),
  'schemas.history': query(inWork.extend({ key: name }), z.array(typeDef.extend({ version: z.int() })), ['schemas']),
  /** Adds a type, or a new version of one. */
  'schemas.save': command(inWork.extend({ type: typeDef }), done),

  /** `search` looks in names and in searchable fields. */
  'bible.entries': query(asOf.extend({ search: line.default('') }), z.array(entry), [], memoryTopics),
  'bible.profile': query(asOf.extend({ entityId: id }), profile.nullable(), [], [...memoryTopics, 'mentions']),
  /** A subject's fields, hidden ones too, and the log that they are folded from. */
  'bible.state': query(
    // With `historyOf`, the log of any other field has only its last facts and those that are to be checked.
    asOf.extend({ subject, historyOf: z.array(z.string()).optional() }),
    z.object({ fields: z.array(fieldState), log: z.array(loggedFact) }),
    [],
    memoryTopics,
  ),
  /** An entry by any of its names, with the plain value of each field by its key. A counter that is unknown is null. */
  'bible.sheet': query(
    asOf.extend({ name }),
    z.object({
      name: z.string(),
      aliases: z.array(z.string()),
      fields: z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.array(z.string()), z.null()])),
    }),
    [],
    memoryTopics,
  ),
  /** The entities that a chapter names, and the protagonists, as they stand at its end. */
  'bible.cast': query(inChapter, z.array(card), ['mentions'], memoryTopics),
  'bible.card': query(inChapter.extend({ name }), card.nullable(), [], memoryTopics),
  /** Every name that is known by a chapter's end. */
  'bible.names': query(inChapter, z.array(z.string()), [], ['chapters', 'names']),

  'entities.create': command(
    /** `values` are its first fields, by key. One that is left out gets its default. */
    inWork.extend({
      name,
      type: name,
      role: name.nullable().default(null),
      since,
      values: z.record(name, paragraphs).default({}),
      /** An alias that is parted from its entry to become this one, which then starts with no fields. */
      aliasId: id.optional(),
    }),
    z.object({ id }),
  ),
  /** Without `since`, it stays known from where it was. */
  'entities.update': command(
    inWork.extend({ entityId: id, type: name, role: name.nullable(), since: id.nullable().optional() }),
    done,
  ),
  'entities.addAlias': command(inWork.extend({ entityId: id, name, since }), done),
  /** From `since` on, the two are one. Before it they stay apart. */
  'entities.merge': command(inWork.extend({ entityId: id, intoId: id, since }), done),

  /** A null `value` clears the field. With `remove`, one value leaves a list. */
  'facts.record': command(
    inWork.extend({
      subject,
      field: name,
      value: paragraphs.nullable(),
      remove: z.boolean().default(false),
      since,
      quote: paragraphs.optional(),
    }),
    done,
  ),
  /**
   * Changes a fact, or with a null `value` takes it away. `always`: it was wrong from the first, and the later passages
   * that may rely on it go on a checklist. `from_now_on`: what is written stands, and new chapters follow the change.
   * With `always`, `since` moves it to another chapter. It keeps its quote if the chapter that it is in has that.
   */
  'facts.change': command(
    inWork.extend({
      factId: id,
      value: paragraphs.nullable(),
      when: z.enum(['always', 'from_now_on']).default('always'),
      since: id.nullable().optional(),
    }),
    z.object({ passages: z.int() }),
  ),
}
