import { z } from 'zod'
import { id, inWork, query } from './method'

export const originKinds = ['typed', 'pasted', 'imported', 'generated'] as const
export type OriginKind = (typeof originKinds)[number]

const lengths = z.record(z.enum(originKinds), z.int())
export type OriginLengths = z.infer<typeof lengths>

const chapter = z.object({ chapterId: id, position: z.int(), lengths, models: z.array(z.string()) })
export type ChapterOrigins = z.infer<typeof chapter>

const trace = z.object({
  model: z.string().nullable(),
  createdAt: z.string(),
  text: z.string(),
  decisions: z.array(z.object({ id, kind: z.string(), rationale: z.string(), createdAt: z.string() })),
  runId: id.nullable(),
  /** What the model was sent, turn by turn. */
  prompt: z.array(z.object({ role: z.string(), text: z.string() })),
})
export type Trace = z.infer<typeof trace>

export const origins = {
  /** Who wrote how much of each chapter that has text, or of one, as it stands now. */
  'origins.report': query(
    inWork.extend({ chapterId: id.optional() }),
    z.object({ total: lengths, chapters: z.array(chapter) }),
    ['text', 'chapters'],
  ),
  /** How a generated passage came into the book. */
  'origins.trace': query(inWork.extend({ candidateId: id }), trace, ['candidates']),
}
