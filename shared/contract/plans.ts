import { z } from 'zod'
import { storableText } from '../prose/text'
import { command, done, id, inChapter, inWork, paragraphs, query } from './method'

/** What is planned for the work as a whole. `notes` is the author's heap of ideas, and `story` the outline of it all. */
export const workParts = ['notes', 'genre', 'logline', 'premise', 'theme', 'points', 'structure', 'story'] as const
export type WorkPart = (typeof workParts)[number]

export const planPart = z.enum([...workParts, 'volume', 'beats', 'detail'])
export type PlanPart = z.infer<typeof planPart>

export const longestPlan = (part: PlanPart): number => (part === 'genre' ? 200 : part === 'notes' ? 100_000 : 20_000)

/** A `volume` needs its `volumeId`, and `beats` and `detail` their `chapterId`. */
const planTarget = inWork.extend({ part: planPart, chapterId: id.optional(), volumeId: id.optional() })
export type PlanTarget = z.infer<typeof planTarget>

const plan = z.object({ beats: z.string(), detail: z.string(), notes: z.array(z.object({ id, text: z.string() })) })
export type Plan = z.infer<typeof plan>

const version = z.object({
  id,
  text: z.string(),
  state: z.enum(['current', 'replaced', 'proposed', 'declined']),
  byModel: z.boolean(),
  /** The author's ruling on a model's text. */
  decisionId: id.nullable(),
  createdAt: z.string(),
})
export type PlanVersion = z.infer<typeof version>

const texts = z.record(id, z.string())

export const plans = {
  'plans.get': query(inChapter, plan, ['plans']),
  'plans.setBeats': command(inChapter.extend({ beats: paragraphs }), done),
  'plans.removeNote': command(inChapter.extend({ noteId: id }), done),
  /** What the author writes is confirmed at once. */
  'plans.set': command(planTarget.extend({ text: storableText.trim() }), done),
  'plans.ofWork': query(inWork, z.record(z.enum(workParts), z.string()), ['outline', 'works']),
  /** The plans of `count` chapters from a position, and of every volume, by id. */
  'plans.stretch': query(
    inWork.extend({ from: z.int().min(1), count: z.int().min(1).max(500) }),
    z.object({ beats: texts, details: texts, volumes: texts }),
    ['plans', 'outline', 'chapters'],
  ),
  /** Confirmed, proposed and declined versions, the newest first. */
  'plans.history': query(planTarget, z.array(version), ['plans', 'outline', 'suggestions']),
}
