import { z } from 'zod'
import { id } from './method'

// The changes to memory that a model can propose. Each names entities by name, since they may be proposed too.

export const importance = z.enum(['major', 'minor'])
/** The steps that the text itself can take. */
export const stepKind = z.enum(['touched', 'closed'])

const words = z.string()
const naming = { name: words, entity: words, entityType: words }

/** `basis` stands for the text that was read, where that is not the text of a candidate. */
export const digest = z.object({ kind: z.literal('digest'), text: words, basis: z.array(words).optional() })

/** `name` is another name of `entity`. In a merge, it has been an entry of its own. */
export const alias = z.object({ kind: z.literal('alias'), ...naming })

/** Two who were `always` known to be one are joined from the start, and not only from here, where a mask comes off. */
export const merge = z.object({ kind: z.literal('merge'), ...naming, always: z.boolean().optional() })

/** An entry was taken for the wrong type of thing. */
export const retype = z.object({ kind: z.literal('retype'), name: words, type: words, typeLabel: words })

export const entity = z.object({
  kind: z.literal('entity'),
  name: words,
  type: words,
  /** One that is read from a chapter has these two, and all else about it is proposed change by change. */
  typeLabel: words.optional(),
  description: words.optional(),
  /** One that is suggested brings these along. */
  role: words.nullish(),
  aliases: z.array(words).optional(),
  facts: z.array(z.object({ field: words, value: words })).optional(),
  relations: z.array(z.object({ to: words, type: words })).optional(),
})

export const fact = z.object({
  kind: z.literal('fact'),
  /** Null for the narrative state of the work. */
  entity: words.nullable(),
  entityType: words,
  field: words,
  op: z.enum(['set', 'add', 'unset']),
  value: words,
  /** The type of the entry that a reference names, if that is yet to be made. The value is then its name. */
  newcomerType: words.optional(),
  /** The field and the value in words. */
  label: words,
  text: words,
  /** What memory holds that this would replace or contradict. */
  before: z.object({ text: words, quote: words.nullable() }).nullable(),
})

export const relation = z.object({
  kind: z.literal('relation'),
  from: words,
  to: words,
  type: words,
  ended: z.boolean(),
})

export const event = z.object({
  kind: z.literal('event'),
  title: words,
  entities: z.array(words),
  time: words,
  consequence: words,
  day: z.number().optional(),
  flashback: z.boolean().optional(),
  /** It is a deadline, which falls on `day`. */
  deadline: z.enum(['running', 'met']).optional(),
})

export const thread = z.object({
  kind: z.literal('thread'),
  title: words,
  note: words,
  importance,
  entities: z.array(words),
  /** Only one that is suggested has a planned payoff. */
  payoff: words.optional(),
})

/** With no `threadId`, its thread is itself only proposed, and is known by its title. */
export const step = z.object({
  kind: z.literal('step'),
  threadId: id.nullable(),
  code: words,
  title: words,
  step: stepKind,
  note: words,
})

/** The thread `title` is the thread `into` again, in other words. */
export const sameThread = z.object({ kind: z.literal('sameThread'), title: words, into: words })

/** A counter moves by `amount`, or the text states its `total`, or both. With neither, it becomes unknown. */
export const tally = z.object({
  kind: z.literal('tally'),
  entity: words,
  entityType: words,
  counter: words,
  unit: words,
  amount: z.number().nullable(),
  total: z.number().nullable(),
  /** Counts the moves in its chapter that are just like it, from 0. */
  nth: z.int(),
  /** The fact that an earlier reading took from the same words. */
  replaces: id.optional(),
})

/** The story day on which the chapter ends. */
export const day = z.object({ kind: z.literal('day'), day: z.number() })

/** Someone knows a secret, or believes something `instead`. */
export const belief = z.object({ kind: z.literal('belief'), secret: words, entity: words, instead: words.nullable() })
