import { z } from 'zod'
import { command, done, failure, id, inWork, line, name, paragraphs, query } from './method'
import { planPart } from './plans'
import { importance } from './memory-changes'
import { proposal } from './proposals'
import { rewrite } from './voice'

const list = <Item extends z.ZodType>(item: Item) => z.array(item).max(200).default([])

/** A hard rule of the world is an entity of the type `rule`. For a name that the bible has, the facts are added to it. */
const entity = z.object({
  kind: z.literal('entity'),
  name,
  type: name.default('character'),
  role: name.nullable().default(null),
  aliases: list(name),
  /** A field is named by its key or its label. What fits no field joins the description. */
  facts: list(z.object({ field: name, value: paragraphs })),
  relations: list(z.object({ to: name, type: name })),
})

const thread = z.object({
  kind: z.literal('thread'),
  title: name,
  note: paragraphs.default(''),
  payoff: paragraphs.default(''),
  importance: importance.default('minor'),
  entities: list(name),
  /** Its payoff window, in chapters after the one that plants it. */
  dueIn: z.tuple([z.number(), z.number()]).nullable().default(null),
})

/** A rule on how the book is to be written. One that was learnt from the author's rewrites has those as `examples`. */
const rule = z.object({
  kind: z.literal('rule'),
  text: paragraphs.min(1),
  examples: z.array(rewrite).max(200).optional(),
})

const plan = z.object({
  kind: z.literal('plan'),
  part: planPart.default('beats'),
  text: paragraphs.min(1),
  /** A chapter's title. */
  title: line.default(''),
  /** What is suggested in turn, once the plan is confirmed. */
  introduces: list(z.discriminatedUnion('kind', [entity, thread])),
})

export const suggested = z.discriminatedUnion('kind', [entity, thread, rule, plan])
export type Suggested = z.infer<typeof suggested>
export type SuggestedOf<Kind extends Suggested['kind']> = Extract<Suggested, { kind: Kind }>

const conflict = z.object({
  kind: z.enum(['exists', 'differs', 'alike', 'contradiction', 'unchecked']),
  /** The name or the field that it concerns, or a reviewer's words. */
  about: z.string(),
  /** What the bible says. */
  evidence: z.string().nullable(),
  /** Why it is unchecked. */
  failure: failure.optional(),
})
export type Conflict = z.infer<typeof conflict>

const suggestion = z.object({
  id,
  item: suggested,
  quote: z.string().nullable(),
  conflicts: z.array(conflict),
  /** Of the chapter that a plan is for, or that plants a thread. */
  position: z.int(),
  /** Null while that chapter does not exist. */
  chapterId: id.nullable(),
  volumeId: id.nullable(),
  due: z.tuple([z.int(), z.int()]).nullable(),
  /** The confirmed plan that it would take the place of. */
  replaces: z.string(),
  /** Its chapter's title, where the plan has another. One that is the author's `own` stays, unless they say otherwise. */
  replacesTitle: z.object({ title: z.string(), own: z.boolean() }).nullable(),
  /** Those to whom it has a relation that cannot be stored, since they are neither in the bible nor suggested. */
  strangers: z.array(z.string()),
})
export type Suggestion = z.infer<typeof suggestion>

const planningSources = ['notes', 'planner', 'outliner', 'plan', 'world', 'cast', 'skill'] as const
export const suggestionSources = [...planningSources, 'voice'] as const
export type SuggestionSource = (typeof suggestionSources)[number]

const batch = z.object({
  id,
  source: z.enum(suggestionSources),
  label: z.string(),
  note: z.string(),
  createdAt: z.string(),
  suggestions: z.array(suggestion),
})
export type SuggestionBatch = z.infer<typeof batch>

/** By default, all sources but `voice`. */
const fromSources = inWork.extend({
  sources: z
    .array(z.enum(suggestionSources))
    .min(1)
    .default([...planningSources]),
})
const chosen = inWork.extend({ ids: z.array(id).min(1).max(1000) })
const ruling = chosen.extend({ rationale: paragraphs.default('') })

export const suggestions = {
  /** What waits for the author's tick, the newest batch first. */
  'suggestions.list': query(fromSources, z.array(batch), [
    'suggestions',
    'chapters',
    'names',
    'facts',
    'plans',
    'outline',
  ]),
  'suggestions.count': query(fromSources, z.int(), ['suggestions', 'chapters']),
  /** Those that have been ruled on, the latest ruling first. */
  'suggestions.archive': query(
    inWork.extend({ limit: z.int().min(1).default(100) }),
    z.array(z.object({ id, item: suggested, source: z.enum(suggestionSources), state: proposal.shape.state })),
    ['suggestions', 'chapters'],
  ),
  /**
   * All or nothing. One with a conflict must also be `acknowledged`. A plan's rivals in its batch are declined. A plan
   * that is `retitling` gives its chapter its title in place of the author's own.
   */
  'suggestions.confirm': command(
    ruling.extend({ acknowledged: z.array(id).default([]), retitling: z.array(id).default([]) }),
    done,
  ),
  'suggestions.decline': command(ruling, done),
  /** Takes back a decline. */
  'suggestions.reopen': command(chosen, done),
  /** Changes a suggestion that still waits. Other suggestions follow an entry to its new name. */
  'suggestions.revise': command(inWork.extend({ suggestionId: id, item: suggested }), done),
}
