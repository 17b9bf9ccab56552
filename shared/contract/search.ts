import { z } from 'zod'
import { because } from '../errors'
import { storableText } from '../prose/text'
import { undoable, undone } from './edits'
import { entryKind, memoryTopics } from './memory-kinds'
import { command, id, inWork, name, query } from './method'

export const longestQuery = 200

const oneLine = storableText
  .max(longestQuery)
  .refine((text) => !/[\r\n\t]/.test(text), because('one_line', 'It must be one line, with no tabs.'))
const words = z.strictObject({
  text: oneLine.min(1),
  matchCase: z.boolean().default(false),
  wholeWords: z.boolean().default(false),
})
const asked = inWork.extend(words.shape)

const excerpt = z.object({ before: z.string(), match: z.string(), after: z.string() })

/** `nth` counts the chapter's matches from 0. */
const hit = excerpt.extend({ position: z.int(), nth: z.int() })
export type Hit = z.infer<typeof hit>

/** A match outside the text: in the bible or the outline. */
const entryHit = excerpt.extend({
  key: z.string(),
  kind: entryKind,
  label: z.string(),
  count: z.int(),
  entityId: id.nullable(),
  /** 0 where it belongs to no chapter. */
  position: z.int(),
  /** Replacing leaves it alone: the title of a published chapter, or a value that is not free text. */
  locked: z.boolean(),
})
export type EntryHit = z.infer<typeof entryHit>

const entryTopics = [...memoryTopics, 'schemas', 'chapters', 'plans', 'outline'] as const

const keys = z.array(z.string().max(400)).max(100_000).default([])

/** Which places to change. A place follows its own key if that is listed, and else its surrounding word. */
const choices = z.strictObject({
  /** Surrounding words and keys of places. */
  ticked: keys,
  unticked: keys,
  /** Chapters, and keys of entries, that are left whole. */
  except: keys,
})
export type Choices = z.infer<typeof choices>

/** The places that have one surrounding word. `count` is how many of its `total` would change. */
const wordGroup = z.object({
  word: z.string(),
  /** Whether a name reads as that name there. In a rename, only these start ticked. */
  isName: z.boolean(),
  ticked: z.boolean(),
  total: z.int(),
  count: z.int(),
  example: excerpt,
})
export type WordGroup = z.infer<typeof wordGroup>

/** A chapter or an entry that has ticked places, with its first few. */
const owner = z.object({
  key: z.string(),
  position: z.int(),
  count: z.int(),
  locked: z.boolean(),
  excerpts: z.array(excerpt),
})

const renaming = inWork.extend({ entityId: id, name, ...choices.shape })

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
  /**
   * What replacing some words, or renaming an entry, would change. `places` are the first `limit` of those of `word`,
   * and only so many chapters and entries have excerpts.
   */
  'search.places': query(
    inWork.extend({
      sought: z.union([words, z.strictObject({ entityId: id })]),
      word: z.string().max(400).optional(),
      limit: z.int().min(0).max(1_000_000).default(40),
      ...choices.shape,
    }),
    z.object({
      count: z.int(),
      words: z.array(wordGroup),
      word: z.string().optional(),
      /** One that is `closed` stays whatever its tick, since its chapter or entry does. */
      places: z.array(excerpt.extend({ key: z.string(), position: z.int(), ticked: z.boolean(), closed: z.boolean() })),
      chapters: z.array(owner),
      entries: z.array(owner.extend({ kind: entryKind, label: z.string() })),
    }),
    ['text', ...entryTopics],
  ),
  /** Replaces throughout the work, all or nothing. What is locked is left. Where nothing changes, there is no `editId`. */
  'search.replace': command(
    asked.extend({
      replacement: oneLine,
      entries: z.boolean().default(true),
      ...choices.shape,
    }),
    undoable.partial().extend({ count: z.int() }),
  ),
  /** The replacement that `search.undo` would take back. */
  'search.lastReplacement': query(
    inWork,
    z.object({ text: z.string(), replacement: z.string(), count: z.int() }).nullable(),
    ['edits'],
  ),
  /** `edits.undo` for the last replacement. `kept` counts what is `left`. */
  'search.undo': command(inWork, undone.extend({ kept: z.int() })),

  /** The ticked places of the name in the text. */
  'entities.previewRename': query(
    renaming,
    z.object({
      total: z.int(),
      words: z.array(wordGroup),
      chapters: z.array(
        z.object({ position: z.int(), count: z.int(), locked: z.boolean(), before: z.string(), after: z.string() }),
      ),
    }),
    [],
    ['chapters', 'text', 'names'],
  ),
  /** Renames it in the text, the plans and the memory. Where text that cannot change keeps the old name, that becomes an alias. */
  'entities.rename': command(renaming, undoable.extend({ count: z.int() })),
}
