import { z } from 'zod'
import { command, id, inWork, query } from './method'
import { quote } from './spending'

export const longestSeries = 20

/**
 * `count` chapters from this one on, or with no `chapterId` after the last. Those past the end are added. Those that
 * have text are passed over, and so are those at the start whose draft still holds.
 */
const span = inWork.extend({ chapterId: id.optional(), count: z.int().min(1).max(longestSeries) })

export const series = {
  'series.quote': query(
    span,
    z.object({ quote, chapters: z.array(z.object({ heading: z.string(), hasBeats: z.boolean() })) }),
    [],
    ['chapters', 'candidates', 'plans', 'briefs', 'providers', 'works'],
  ),
  /** Starts a job that drafts them in turn, each on the draft before it. It checks and accepts nothing. */
  'series.start': command(span, z.object({ jobId: id })),
}
