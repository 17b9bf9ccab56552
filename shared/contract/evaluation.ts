import { z } from 'zod'
import { command, done, id, inWork, line, name, paragraphs, query } from './method'
import { route } from './route'
import { cost, quote } from './spending'

const words = z.string()

const criterion = z.strictObject({ name, description: line })
export type Criterion = z.infer<typeof criterion>

const rubric = z.array(criterion).min(1).max(12)

export const evaluatedTasks = ['draft', 'rewrite', 'plan', 'read'] as const
export type EvaluatedTask = (typeof evaluatedTasks)[number]

const dataset = z.object({
  id,
  name: words,
  version: z.int(),
  rubric,
  /** It has been used, and so can only be followed by a new version. */
  locked: z.boolean(),
  /**
   * Each chapter with the beats that it is replayed from, as they were when the version was saved. With no `task` it is
   * drafted. `text` is the passage to rewrite, or the chapter to read.
   */
  items: z.array(
    z.object({ chapterId: id, beats: words, task: z.enum(evaluatedTasks).optional(), text: words.optional() }),
  ),
})
export type Dataset = z.infer<typeof dataset>

/** One way of doing the task. What is null is as the work has it. */
const arm = z.strictObject({
  route: route.nullable().default(null),
  promptVersion: z.int().min(0).nullable().default(null),
  budget: z.int().min(2000).max(500_000).nullable().default(null),
  maxEntities: z.int().min(0).max(500).nullable().default(null),
})
export type Arm = z.infer<typeof arm>

const comparison = inWork.extend({ datasetId: id, arms: z.tuple([arm, arm]), judges: z.array(route).max(5) })
export type Comparison = z.infer<typeof comparison>

const pair = <Item extends z.ZodType>(item: Item) => z.tuple([item, item])
const score = z.number().min(1).max(10)
/** For each of two texts, a score on each criterion. */
const scores = pair(z.array(score))
export type Scores = z.infer<typeof scores>

const spread = z.object({ mean: z.number(), deviation: z.number(), count: z.int() }).nullable()
export type Spread = z.infer<typeof spread>

const standing = z.object({ judge: words.nullable(), scores: pair(spread), wins: pair(z.int()), ties: z.int() })

const outcome = z.object({
  id,
  dataset,
  arms: pair(arm),
  createdAt: words,
  costs: pair(cost),
  judgingCost: cost,
  /** All judge models together. */
  overall: standing,
  criteria: z.array(pair(spread)),
  /** By judge. The author is the one with no name. */
  judges: z.array(standing),
  pairs: z.array(z.object({ id, position: z.int().nullable(), judged: z.boolean() })),
})
export type Outcome = z.infer<typeof outcome>

/** Two drafts in an order of their own. Which arm wrote the first is told only once the author has judged. */
const blindPair = z.object({
  texts: pair(words),
  /** The passage that was rewritten, or the chapter that was read. */
  given: words.nullable(),
  revealed: z
    .object({ firstArm: z.int(), verdicts: z.array(z.object({ judge: words.nullable(), scores, reason: words })) })
    .nullable(),
})

const trialSetting = inWork.extend({
  route,
  chapters: z.int().min(1).max(100).default(10),
  /** The writing model makes each slip, against a detail far back. Later trials of the same text use the same slips. */
  subtle: z.boolean().default(false),
})

const trial = z.object({
  id,
  model: words,
  subtle: z.boolean(),
  createdAt: words,
  cost,
  cases: z.array(
    z.object({
      position: z.int().nullable(),
      kind: words,
      fact: words,
      planted: words,
      runId: id,
      found: z.boolean(),
      /** What it called contradictions in the untouched copy, which for a subtle slip has its faithful form. */
      objections: z.array(words),
    }),
  ),
})
export type Trial = z.infer<typeof trial>

const started = z.object({ jobId: id })
const changes = ['evaluations', 'chapters'] as const

export const evaluation = {
  'datasets.list': query(inWork, z.array(dataset), changes),
  /** Changes the newest version of that name, or if that is locked adds the next. */
  'datasets.save': command(
    inWork.extend({
      name,
      rubric,
      task: z.enum(evaluatedTasks).default('draft'),
      chapterIds: z.array(id).min(1).max(100),
    }),
    z.object({ id }),
  ),

  'evaluations.quote': query(comparison, quote, ['providers', 'evaluations']),
  /** Drafts each chapter both ways, as of its own time, and has each judge score the two blind. */
  'evaluations.start': command(comparison, started),
  /** Newest first. An evaluation has the id of its job. */
  'evaluations.list': query(inWork, z.array(outcome), changes),
  'evaluations.pair': query(inWork.extend({ pairId: id }), blindPair, changes),
  /** The author's scores, in the order of the pair's `texts`. */
  'evaluations.judge': command(inWork.extend({ pairId: id, scores, reason: paragraphs.default('') }), done),

  /** `cases` is how many of the wanted chapters name someone of whom the bible knows enough to be contradicted. */
  'trials.quote': query(trialSetting, quote.extend({ cases: z.int() }), ['providers', 'facts']),
  /** Has a model review copies of chapters, with and without a planted contradiction. */
  'trials.start': command(trialSetting, started),
  'trials.list': query(inWork, z.array(trial), [...changes, 'jobs']),
}
