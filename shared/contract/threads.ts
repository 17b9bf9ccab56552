import { z } from 'zod'
import { command, done, id, inChapter, inWork, name, paragraphs, query } from './method'

export const importance = z.enum(['major', 'minor'])
export const threadStatuses = ['overdue', 'open', 'partial', 'closed'] as const
export const stepKind = z.enum(['touched', 'closed'])

/** A place in the book, which may lie past its last chapter. */
const point = z.object({ position: z.int(), number: z.int().nullable() })
export type Point = z.infer<typeof point>

const thread = z.object({
  id,
  code: z.string(),
  title: z.string(),
  note: z.string(),
  importance,
  status: z.enum(threadStatuses),
  /** Null for a thread that is there from the start. */
  planted: point.nullable(),
  quote: z.string().nullable(),
  due: z.object({ from: point, to: point }).nullable(),
  entityIds: z.array(id),
  steps: z.array(z.object({ kind: stepKind, at: point, note: z.string(), quote: z.string().nullable() })),
})
export type Thread = z.infer<typeof thread>

const chaptersAhead = z.int().min(0).max(10_000)

export const threads = {
  /** The board after a chapter; by default, after the last one that has text. */
  'threads.board': query(inWork.extend({ asOf: id.optional() }), z.array(thread), ['threads', 'chapters']),
  'threads.plant': command(
    inChapter.extend({
      title: name,
      note: paragraphs.default(''),
      importance: importance.default('minor'),
      quote: paragraphs.optional(),
      /** The payoff window, in chapters after this one. */
      dueIn: z
        .tuple([chaptersAhead, chaptersAhead])
        .refine(([from, to]) => from <= to, 'The window ends before it starts')
        .optional(),
    }),
    z.object({ id, code: z.string() }),
  ),
  'threads.step': command(
    inChapter.extend({ threadId: id, kind: stepKind, note: paragraphs.default(''), quote: paragraphs.optional() }),
    done,
  ),
}
