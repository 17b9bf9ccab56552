import { z } from 'zod'
import { id, inWork, query } from './method'

export const originKinds = ['typed', 'pasted', 'imported', 'generated'] as const

const lengths = z.record(z.enum(originKinds), z.int())
export type OriginLengths = z.infer<typeof lengths>

const chapter = z.object({ chapterId: id, position: z.int(), lengths, models: z.array(z.string()) })

export const origins = {
  /** Who wrote how much of each chapter that has text, or of one, as it stands now. */
  'origins.report': query(
    inWork.extend({ chapterId: id.optional() }),
    z.object({ total: lengths, chapters: z.array(chapter) }),
    ['text', 'chapters'],
  ),
}
