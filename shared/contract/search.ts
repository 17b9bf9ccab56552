import { z } from 'zod'
import { because } from '../errors'
import { storableText } from '../prose/text'
import { command, id, inWork, query } from './method'

export const longestQuery = 200

const oneLine = storableText
  .max(longestQuery)
  .refine((text) => !/[\r\n\t]/.test(text), because('one_line', 'It must be one line, with no tabs.'))
const asked = inWork.extend({
  text: oneLine.min(1),
  matchCase: z.boolean().default(false),
  wholeWords: z.boolean().default(false),
})

const excerpt = z.object({ before: z.string(), match: z.string(), after: z.string() })

/** `nth` counts the chapter's matches from 0. */
const hit = excerpt.extend({ position: z.int(), nth: z.int() })
export type Hit = z.infer<typeof hit>

const entryKinds = [
  'entity',
  'fact',
  'relation',
  'event',
  'note',
  'thread',
  'digest',
  'title',
  'volume',
  'outline',
] as const

/** A match outside the text: in the bible or the outline. */
const entryHit = excerpt.extend({
  key: z.string(),
  kind: z.enum(entryKinds),
  label: z.string(),
  count: z.int(),
  entityId: id.nullable(),
  /** 0 where it belongs to no chapter. */
  position: z.int(),
  /** Replacing leaves it alone: the title of a published chapter, or a value that is not free text. */
  locked: z.boolean(),
})
export type EntryHit = z.infer<typeof entryHit>

const entryTopics = [
  'names',
  'facts',
  'schemas',
  'relations',
  'events',
  'notes',
  'threads',
  'digests',
  'chapters',
  'plans',
  'outline',
] as const

export const search = {
  /** `total` counts occurrences, in author's notes too. `hits` are the first `limit` of them, in reading order. */
  'search.text': query(
    asked.extend({ limit: z.int().min(0).max(1_000_000).default(100) }),
    z.object({ total: z.int(), chapters: z.int(), hits: z.array(hit) }),
    ['text', 'chapters'],
  ),
  'search.entries': query(
    asked.extend({ limit: z.int().min(0).max(1_000_000).default(100) }),
    z.object({ total: z.int(), entries: z.int(), hits: z.array(entryHit) }),
    entryTopics,
  ),
  /** Each chapter that has a match, with its first few. */
  'search.preview': query(
    asked,
    z.array(
      z.object({ chapterId: id, position: z.int(), count: z.int(), locked: z.boolean(), excerpts: z.array(excerpt) }),
    ),
    ['text', 'chapters'],
  ),
  /** Replaces throughout the work, all or nothing. What is locked is left, and so are the chapters and keys in `except`. */
  'search.replace': command(
    asked.extend({
      replacement: oneLine,
      entries: z.boolean().default(true),
      except: z.array(z.string().max(400)).max(100_000).default([]),
    }),
    z.object({ count: z.int() }),
  ),
  /** The replacement that `search.undo` would take back. */
  'search.lastReplacement': query(
    inWork,
    z.object({ text: z.string(), replacement: z.string(), count: z.int() }).nullable(),
    ['versions'],
  ),
  /** `kept` counts the paragraphs and entries that stay as they are, having been edited or published since. */
  'search.undo': command(inWork, z.object({ kept: z.int() })),
}
