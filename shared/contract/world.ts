import { z } from 'zod'
import { asOf, since } from './bible'
import { stamp } from './memory'
import { noteText } from './memory-kinds'
import { command, done, id, inWork, name, paragraphs, query } from './method'

/** The values of a relation's or an event's fields, by key. */
const values = z.record(name, paragraphs)
const party = z.object({ id, name: z.string() })

const relation = stamp.extend({
  from: party,
  to: party,
  type: z.string(),
  typeLabel: z.string(),
  values,
  until: z.int().nullable(),
})
export type Relation = z.infer<typeof relation>

const event = stamp.extend({ type: z.string(), title: z.string(), entities: z.array(party), values })
export type StoryEvent = z.infer<typeof event>

const note = stamp.extend({ decided: z.boolean(), title: z.string(), text: z.string(), createdAt: z.string() })
export type Note = z.infer<typeof note>

const ofBook = ['chapters', 'schemas', 'names'] as const

export const world = {
  /** Those that have ended too. */
  'relations.list': query(asOf.extend({ entityId: id.optional() }), z.array(relation), [], ['relations', ...ofBook]),
  /** Starts a relation or ends one. A type that the work lacks is added to it. */
  'relations.record': command(
    inWork.extend({
      fromId: id,
      toId: id,
      type: name,
      values: values.default({}),
      ended: z.boolean().default(false),
      since,
    }),
    done,
  ),
  /** In the order in which the book tells them, or in the story's own time; with `last`, only so many of the last. */
  'events.list': query(
    asOf.extend({ order: z.enum(['book', 'story']).default('book'), last: z.int().min(1).optional() }),
    z.object({ total: z.int(), events: z.array(event) }),
    [],
    ['events', ...ofBook],
  ),
  /** With `eventId`, changes that event; without `entityIds`, the same entries take part. */
  'events.save': command(
    inWork.extend({
      eventId: id.optional(),
      type: name.default('event'),
      title: name,
      entityIds: z.array(id).optional(),
      values,
      since,
    }),
    done,
  ),
  'notes.list': query(asOf, z.array(note), [], ['notes', 'chapters']),
  /** `decided` makes it an entry in the log of worldbuilding decisions. */
  'notes.save': command(
    inWork.extend({ noteId: id.optional(), decided: z.boolean(), title: name, text: noteText, since }),
    done,
  ),
}
