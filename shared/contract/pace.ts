import { z } from 'zod'
import { command, done, id, inWork, line, name, query } from './method'

export const beatKinds = ['payoff', 'setback', 'reveal', 'turn'] as const

const tension = z.number().min(0).max(10)

export const chapterPace = z.object({
  /** Whether the ending pulls. */
  hook: z.boolean(),
  /** From start to end. */
  tension: z.array(tension),
  /** The beat map. `at` is the share of the chapter that comes before the quote. */
  beats: z.array(z.object({ kind: z.enum([...beatKinds, 'padding']), at: z.number(), quote: z.string() })),
  /** The share of the chapter that stands in padded paragraphs. */
  padding: z.number(),
})
export type ChapterPace = z.infer<typeof chapterPace>

/** What readers of a genre expect. */
export const paceTemplate = z.strictObject({
  name,
  /** It is chosen for a work whose genre names one of these. */
  genres: z.array(name).max(30),
  /** What each of the first three chapters must do. */
  opening: z.tuple([line, line, line]),
  /** Whether every chapter should end on a hook. */
  hook: z.boolean(),
  /** The most text that should pass between two payoffs, in the unit of a chapter's length; null for any. */
  payoffEvery: z.int().min(200).max(200_000).nullable(),
  /** The emotion curve: the tension wanted in each eighth of a chapter. */
  curve: z.array(tension).length(8),
})
export type PaceTemplate = z.infer<typeof paceTemplate>

const listed = z.object({ key: id, origin: z.enum(['shipped', 'edited', 'own']), template: paceTemplate })
export type ListedTemplate = z.infer<typeof listed>

export const pace = {
  /** The templates in the work's language, and the one that it follows. `chosen` is false where its genre decided. */
  'pace.templates': query(inWork, z.object({ templates: z.array(listed), inUse: listed, chosen: z.boolean() }), [
    'pace',
    'works',
  ]),
  /** With null, the work's genre decides. */
  'pace.choose': command(inWork.extend({ key: id.nullable() }), done),
  /** Templates are the library's. Without a `key`, this adds one. */
  'pace.save': command(inWork.extend({ key: id.optional(), template: paceTemplate }), z.object({ key: id })),
  /** Takes away the author's own template, or their changes to a shipped one. */
  'pace.reset': command(inWork.extend({ key: id }), done),
}
