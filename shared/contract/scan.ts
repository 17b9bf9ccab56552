import { z } from 'zod'
import { scanReviewers } from '../reviewers'
import { command, id, inChapter, inWork, query } from './method'
import { finding } from './review'
import { quote } from './spending'

const scope = inWork.extend({
  /** Positions. */
  from: z.int().min(1).default(1),
  to: z.int().min(1).optional(),
  /** The model reviews to run beside the local checks. */
  reviews: z.array(z.enum(scanReviewers)).max(scanReviewers.length).default([]),
  /** Also pays for chapters that a model has already scanned as they are. */
  again: z.boolean().default(false),
})

const scanFinding = finding.extend({ chapterId: id, position: z.int(), published: z.boolean() })
export type ScanFinding = z.infer<typeof scanFinding>

export const scan = {
  'scan.quote': query(scope, quote, [], ['providers', 'chapters', 'text']),
  'scan.start': command(scope, z.object({ jobId: id })),
  /** What the scans found that is still in the text and not dismissed: the gravest first, then in the book's order. */
  'scan.results': query(
    inWork.extend({
      /** As `review.kind`. */
      kind: z.string().max(80).optional(),
      limit: z.int().min(1).default(100_000),
    }),
    z.object({ scanned: z.int(), counts: z.record(z.string(), z.int()), findings: z.array(scanFinding) }),
    ['scans', 'review', 'chapters', 'text'],
  ),
  /** Notes a published chapter's finding on the first unfinished chapter after it, which is made if there is none. */
  'scan.mendLater': command(inChapter.extend({ findingId: id }), z.object({ position: z.int() })),
}
