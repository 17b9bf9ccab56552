import { z } from 'zod'
import { chapterKind } from './chapters'
import { memoryLine } from './memory'
import { command, done, id, inChapter, inWork, line, query } from './method'

const position = z.int().min(1)

/** Changes to the order of the book. Memory, beats and payoff windows follow, with no model call. */
export const structure = {
  'structure.insert': command(
    inWork.extend({ position, title: line.default(''), kind: chapterKind.default('regular') }),
    z.object({ id }),
  ),
  /** Returns the memory that the move put out of order. */
  'structure.move': command(inChapter.extend({ position }), z.object({ outOfOrder: z.array(memoryLine) })),
  /** The block and all after it become the next chapter. */
  'structure.split': command(inChapter.extend({ blockId: id, title: line.default('') }), z.object({ id })),
  /** Joins the next chapter to this one's end. With `nextId`, only if that is still the next. */
  'structure.merge': command(inChapter.extend({ nextId: id.optional() }), done),
  'structure.setKind': command(inChapter.extend({ kind: chapterKind }), done),
  'structure.delete': command(inChapter, done),
  'structure.restore': command(inChapter, done),
  'structure.trash': query(inWork, z.array(z.object({ id, title: z.string(), length: z.int(), at: z.string() })), [
    'chapters',
  ]),
}
