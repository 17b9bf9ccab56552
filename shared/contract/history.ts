import { z } from 'zod'
import type { Excerpt } from '../prose/finder'
import { storableText } from '../prose/text'
import { briefLines } from './briefs'
import { command, id, inWork, name, query } from './method'
import { longestPlan, planPart } from './plans'
import { longestScratchpad } from './serial'

/** The texts that the author types besides the chapters' own. */
export const fieldPart = z.enum(['title', 'scratchpad', ...planPart.options, ...briefLines])
export type FieldPart = z.infer<typeof fieldPart>

/** A field belongs to the chapter or the volume that is named, and with neither to the work. */
const owner = inWork.extend({ chapterId: id.optional(), volumeId: id.optional() })
const field = owner.extend({ part: fieldPart })
export type Field = z.infer<typeof field>

/** These are kept and put back whole, and two of them are never joined. */
export const isOneLine = (part: FieldPart | 'text'): boolean => part === 'title' || part === 'genre'

export function longestField(part: FieldPart): number {
  const plan = planPart.safeParse(part)
  if (plan.success) return longestPlan(plan.data)
  return part === 'scratchpad' ? longestScratchpad : part === 'title' ? 200 : 1000
}

const part = z.enum(['text', ...fieldPart.options])

/** A passage that was taken out of a chapter's `text` or out of a field, and is not back there. */
const removed = z.object({
  removalId: id,
  part,
  chapterId: id.nullable(),
  volumeId: id.nullable(),
  /** The last version of the chapter that has it. */
  versionId: id.nullable(),
  text: z.string(),
  at: z.string(),
})
export type Removed = z.infer<typeof removed>

const hit = removed.extend({
  /** Null for the text or the title that a chapter had when it left the book. */
  removalId: id.nullable(),
  excerpt: z.custom<Excerpt>(),
  /** Of a chapter that is no longer in the book. */
  gone: z.object({ title: z.string(), merged: z.boolean() }).nullable(),
})
export type HistoryHit = z.infer<typeof hit>

const typed = storableText.max(longestScratchpad)

export const history = {
  'fields.get': query(field, z.string(), []),
  /**
   * Saves `text`, which was typed over `base`, and keeps the lines that were saved elsewhere since. Where both cannot
   * stay, as in a title or in a chapter that has left the book, one goes to History and `displaced` is true.
   */
  'fields.save': command(field.extend({ base: typed, text: typed }), z.object({ displaced: z.boolean() })),

  /** Of one chapter or volume, or with neither of all that is no chapter's. The latest first. */
  'history.removed': query(
    owner.extend({ parts: z.array(part).min(1).optional() }),
    z.array(removed),
    ['text', 'chapters', 'plans', 'briefs', 'outline', 'scratchpad', 'works'],
    ['removals'],
  ),
  /** Finds words in all that was removed from the work, and in its trash. The latest first. */
  'history.search': query(
    inWork.extend({ text: name, limit: z.int().min(1).max(1000).default(40) }),
    z.object({ hits: z.array(hit), more: z.boolean() }),
    ['removals', 'text', 'chapters', 'plans', 'briefs', 'outline', 'scratchpad', 'works'],
  ),
  /**
   * Puts a passage back where it stood, with its origins, unless it is there already. `into` is the chapter that takes
   * a passage whose own chapter has left the book. `movedTo` is set if a split has taken its place to another chapter.
   */
  'history.putBack': command(
    inWork.extend({ removalId: id, text: z.string(), into: id.optional() }),
    z.object({ movedTo: id.nullable() }),
  ),
}
