import { z } from 'zod'
import { storableText } from '../prose/text'
import { command, done, id, inChapter, inWork, name, query } from './method'
import { quote } from './spending'

export const generalDimensions = [
  'sentence',
  'rhythm',
  'paragraph',
  'dialogue',
  'punctuation',
  'diction',
  'viewpoint',
  'imagery',
  'tone',
] as const
const chineseDimensions = [
  'particles',
  'idioms',
  'register',
  'cadence',
  'parallelism',
  'reduplication',
  'speechTags',
] as const
export const dimensionKeys = [...generalDimensions, ...chineseDimensions] as const
export type DimensionKey = (typeof dimensionKeys)[number]

export const styleLimits = { samples: 200, sampleCharacters: 1_000_000, shortestSample: 100 }

const dimension = z.object({
  key: z.enum(dimensionKeys),
  /** As counted: a mean `length`, a `percent`, or a `rate` for each thousand of length. */
  value: z.number(),
  unit: z.enum(['length', 'percent', 'rate']),
  /** The commonest of what was counted. */
  favourites: z.array(z.string()),
  /** A model's description, kept only if its quote is in the sample. */
  note: z.string().nullable(),
  /** Empty only where the samples have none of what is counted. */
  evidence: z.array(z.object({ quote: z.string(), source: z.string() })),
})
export type Dimension = z.infer<typeof dimension>

const learning = inWork.extend({
  chapterIds: z.array(id).max(styleLimits.samples).default([]),
  samples: z
    .array(z.strictObject({ label: name, text: storableText.max(styleLimits.sampleCharacters) }))
    .max(20)
    .default([]),
  /** Has a model describe what cannot be counted. */
  describe: z.boolean().default(false),
})

export const style = {
  /** The latest version, or the one asked for; null if there is none. */
  'style.get': query(
    inWork.extend({ version: z.int().optional() }),
    z
      .object({
        version: z.int(),
        versions: z.array(z.object({ version: z.int(), samples: z.int(), createdAt: z.string() })),
        samples: z.array(z.object({ id, label: z.string(), length: z.int() })),
        dimensions: z.array(dimension),
      })
      .nullable(),
    ['style', 'chapters'],
  ),
  /** The text of a file in any format that can be imported, to learn from. */
  'style.readFile': command(
    z.strictObject({ name: storableText.min(1).max(1000), base64: z.string() }),
    z.object({ label: z.string(), text: z.string() }),
  ),
  'style.quote': query(learning, quote, [], ['providers']),
  /** Starts the job that makes the next version: these samples merged into the present ones, or with `afresh` alone. */
  'style.learn': command(learning.extend({ afresh: z.boolean().default(false) }), z.object({ jobId: id })),
  /** Makes the next version from an earlier one's samples, less any that are to go. */
  'style.revise': command(inWork.extend({ from: z.int(), without: z.array(id).default([]) }), done),
  'style.setThreshold': command(inWork.extend({ threshold: z.int().min(0).max(100) }), done),
  /** Each paragraph that is long enough to judge, from 0 (the author's usual) to 100. None without a fingerprint. */
  'style.drift': query(
    inChapter.extend({ candidateId: id.optional() }),
    z.object({ threshold: z.int(), paragraphs: z.array(z.object({ text: z.string(), drift: z.int() })) }),
    ['text', 'candidates'],
    ['style', 'chapters'],
  ),
  /** Has the writer rewrite each paragraph past the threshold that is not dismissed, as a suggestion of its own. */
  'style.rework': command(inChapter, z.object({ candidateIds: z.array(id) })),
}
