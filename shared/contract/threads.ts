import { z } from 'zod'
import { stamp } from './memory'
import { importance, stepKind } from './memory-changes'
import { command, done, id, inChapter, inWork, name, paragraphs, query } from './method'

export const threadStatuses = ['overdue', 'open', 'partial', 'closed'] as const

export const threadCode = (serial: number): string => `F-${String(serial).padStart(3, '0')}`

/** A place in the book, which may lie past its last chapter. */
const point = z.object({ position: z.int(), number: z.int().nullable() })
export type Point = z.infer<typeof point>

const thread = z.object({
  id,
  code: z.string(),
  title: z.string(),
  note: z.string(),
  /** The author's plan for how it ends. */
  payoff: z.string(),
  importance,
  /** An abandoned thread is closed. */
  status: z.enum(threadStatuses),
  /** Null for a thread that is there from the start. */
  planted: point.nullable(),
  quote: z.string().nullable(),
  state: stamp.shape.state,
  due: z.object({ from: point, to: point }).nullable(),
  entityIds: z.array(id),
  /** The threads that must be paid off first. */
  needs: z.array(id),
  steps: z.array(
    z.object({
      id,
      kind: z.enum([...stepKind.options, 'postponed', 'abandoned']),
      at: point,
      note: z.string(),
      quote: z.string().nullable(),
    }),
  ),
})
export type Thread = z.infer<typeof thread>

const position = z.int().min(1).max(100_000)
/** Positions, which may lie past the last chapter. */
const window = z.tuple([position, position])

const details = {
  title: name,
  note: paragraphs.default(''),
  payoff: paragraphs.default(''),
  importance: importance.default('minor'),
  due: window.optional(),
  needs: z.array(id).default([]),
}

export const threads = {
  /** Makes one thread of two, under the title and code of `intoId`. It is planted where the earlier was. */
  'threads.merge': command(inWork.extend({ threadId: id, intoId: id }), done),
  /** The board after a chapter: by default after the last that has text, and with null before the first. */
  'threads.board': query(inWork.extend({ asOf: id.nullable().optional() }), z.array(thread), ['threads', 'chapters']),
  /** For each work, the threads that are due in its next chapter, and those that are late. */
  'threads.pressing': query(z.strictObject({}), z.record(id, z.object({ due: z.int(), overdue: z.int() })), [
    'threads',
    'chapters',
  ]),
  'threads.plant': command(
    inChapter.extend({ ...details, quote: paragraphs.optional() }),
    z.object({ id, code: z.string() }),
  ),
  /**
   * What is left out stays as it is. `due` corrects the window that holds after the chapter `asOf`, by default the
   * latest, and null takes away those up to there. A later postponement stays.
   */
  'threads.update': command(
    inWork.extend({
      threadId: id,
      asOf: id.nullable().optional(),
      title: name.optional(),
      note: paragraphs.optional(),
      payoff: paragraphs.optional(),
      importance: importance.optional(),
      due: window.nullable().optional(),
      needs: z.array(id).optional(),
      entityIds: z.array(id).optional(),
    }),
    done,
  ),
  /** Postponing moves the window to the next `by` chapters, or that much further if it has not begun. */
  'threads.step': command(
    inChapter.extend({
      threadId: id,
      kind: thread.shape.steps.element.shape.kind,
      note: paragraphs.default(''),
      quote: paragraphs.optional(),
      by: z.int().min(1).max(10_000).default(10),
    }),
    z.object({ id }),
  ),
}
