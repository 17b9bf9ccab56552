import { z } from 'zod'
import { memoryTopics } from './memory-kinds'
import { command, done, id, inChapter, inWork, paragraphs, query } from './method'

/** When something remembered became true, who says so, and what proves it. */
export const stamp = z.object({
  id,
  /** 0 is "from the start". */
  position: z.int(),
  source: z.enum(['author', 'proposal', 'import']),
  quote: z.string().nullable(),
  /** `check`: its quote was reworded, or its paragraph has changed. `stale`: the quote is gone, and so it is not sent. */
  state: z.enum(['intact', 'check', 'stale', 'retracted']),
})
export type ShownStamp = z.infer<typeof stamp>

/** Memory of any kind, in a line. */
export const memoryLine = stamp.extend({ kind: z.string(), text: z.string() })
export type MemoryLine = z.infer<typeof memoryLine>

const checklist = z.object({ fact: memoryLine, items: z.array(stamp.extend({ done: z.boolean() })) })
export type Checklist = z.infer<typeof checklist>

const inMemory = inWork.extend({ id })
const anyMemory = ['chapters', ...memoryTopics] as const

export const memory = {
  /** What edits of the text have put in doubt. */
  'memory.flagged': query(inWork, z.array(memoryLine), anyMemory),
  /** The author says that something flagged is still true. */
  'memory.vouch': command(inMemory, done),
  /** Takes back memory of any kind, or restores it. */
  'memory.setRetracted': command(inMemory.extend({ retracted: z.boolean() }), done),

  'checklists.list': query(inWork, z.array(checklist), ['checklists', 'chapters']),
  'checklists.tick': command(inMemory.extend({ done: z.boolean() }), done),

  'digests.get': query(inChapter, stamp.extend({ text: z.string() }).nullable(), ['digests'], ['chapters']),
  'digests.set': command(inChapter.extend({ text: paragraphs.min(1) }), done),

  /** What undoing the chapter's last accept would do; null if there is none. */
  'accepts.preview': query(
    inChapter,
    z
      .object({
        decisionId: id,
        /** The paragraphs that would leave the text, as they were accepted and as they are now. */
        text: z.object({ accepted: z.string(), now: z.string() }).nullable(),
        retracted: z.array(memoryLine),
        /** Entities and threads that later work uses. */
        kept: z.array(memoryLine),
      })
      .nullable(),
    ['candidates', 'text'],
    anyMemory,
  ),
  'accepts.undo': command(inWork.extend({ decisionId: id }), done),
}
