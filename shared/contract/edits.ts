import { z } from 'zod'
import { entryKind } from './memory-kinds'
import { command, id, inWork, query } from './method'

export const editKind = z.enum([
  'split',
  'merge',
  'move',
  'moveVolume',
  'trash',
  'dissolve',
  'replace',
  'rename',
  'import',
])
export type EditKind = z.infer<typeof editKind>

/** The result of a change that `edits.undo` can take back. */
export const undoable = z.object({ editId: id })

const edit = z.object({
  id,
  kind: editKind,
  /** The titles of its chapters, its volume or its file; or the old words and the new. */
  words: z.array(z.string()),
  /** How many places or chapters it changed. */
  count: z.int(),
  at: z.string(),
})
export type Edit = z.infer<typeof edit>

/** Something that an undo could not take back. */
export const left = z.object({
  why: z.enum([
    'edited',
    'published',
    'trashed',
    /** A chapter or a volume is no longer where the undo needs it. */
    'moved',
    /** A later split or merge of the chapter has to be undone first. */
    'reshaped',
    /** Another entry of the bible has the old name now. */
    'name_taken',
  ]),
  /** Its chapter's position: 0 where it has none, or that is in the trash. */
  position: z.int(),
  /** Its chapter's title. */
  title: z.string(),
  /** Null for a chapter, or a paragraph of its text. */
  entry: entryKind.nullable(),
  /** The words that stay. Empty where a whole chapter does. */
  words: z.string(),
})
export type Left = z.infer<typeof left>

export const undone = z.object({ undone: z.enum(['all', 'part', 'nothing']), left: z.array(left) })
export type Undone = z.infer<typeof undone>

export const edits = {
  /** The changes to the book's structure and text that can be undone, the latest first. */
  'edits.list': query(inWork, z.array(edit), ['edits']),
  /** What was written since is kept. While anything is `left`, the edit stays listed, and can be undone again. */
  'edits.undo': command(inWork.extend({ editId: id }), undone),
}
