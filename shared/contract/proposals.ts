import { z } from 'zod'
import { command, done, id, inChapter, inRange, inWork, query } from './method'
import { importance, stepKind } from './memory-kinds'

const words = z.string()
const naming = { name: words, entity: words, entityType: words }

const change = z.discriminatedUnion('kind', [
  /** `basis` stands for the text that was read, where that is not the text of a candidate. */
  z.object({ kind: z.literal('digest'), text: words, basis: z.array(words).optional() }),
  /** `name` is another name of `entity`. In a merge, it has been an entry of its own. */
  z.object({ kind: z.literal('alias'), ...naming }),
  z.object({ kind: z.literal('merge'), ...naming }),
  z.object({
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
  }),
  z.object({
    kind: z.literal('fact'),
    /** Null for the narrative state of the work. */
    entity: words.nullable(),
    entityType: words,
    field: words,
    op: z.enum(['set', 'add', 'unset']),
    value: words,
    /** The field and the value in words. */
    label: words,
    text: words,
    /** What memory holds that this would replace or contradict. */
    before: z.object({ text: words, quote: words.nullable() }).nullable(),
  }),
  z.object({ kind: z.literal('relation'), from: words, to: words, type: words, ended: z.boolean() }),
  z.object({ kind: z.literal('event'), title: words, entities: z.array(words), time: words, consequence: words }),
  z.object({
    kind: z.literal('thread'),
    title: words,
    note: words,
    importance,
    entities: z.array(words),
    /** Only one that is suggested has a planned payoff. */
    payoff: words.optional(),
  }),
  /** With no `threadId`, its thread is itself only proposed, and is known by its title. */
  z.object({
    kind: z.literal('step'),
    threadId: id.nullable(),
    code: words,
    title: words,
    step: stepKind,
    note: words,
  }),
])
export type MemoryChange = z.infer<typeof change>

export const proposal = z.object({
  id,
  change,
  quote: words.nullable(),
  /** `high` contradicts memory, or is a death or a merge. Only `low` comes ticked. */
  risk: z.enum(['low', 'medium', 'high']),
  ticked: z.boolean(),
  state: z.enum(['pending', 'confirmed', 'declined', 'expired']),
})
export type Proposal = z.infer<typeof proposal>

/** `stale`: its quote has left the text, and it cannot be confirmed. `reworded`: an edit has changed its quote. */
const filed = proposal.extend({ chapterId: id, position: z.int(), stale: z.boolean(), reworded: z.boolean() })
export type FiledProposal = z.infer<typeof filed>

const several = inChapter.extend({ proposalIds: z.array(id).min(1).max(1000) })

export const proposals = {
  /** How many proposals on finished chapters are undecided. */
  'proposals.waiting': query(inWork, z.object({ low: z.int(), toLookAt: z.int() }), [
    'review',
    'candidates',
    'chapters',
  ]),
  /** Those of the first so many chapters that have any, in book order. `toLookAt` leaves out those of low risk. */
  'proposals.inbox': query(
    inWork.extend({ chapters: z.int().min(1).default(20), toLookAt: z.boolean().default(false) }),
    z.array(filed),
    ['review', 'candidates', 'chapters', 'text', 'facts'],
  ),
  /** The decided and the expired, newest first. */
  'proposals.archive': query(inWork.extend({ limit: z.int().min(1).default(100) }), z.array(filed), [
    'review',
    'chapters',
  ]),
  'proposals.tick': command(inChapter.extend({ proposalId: id, ticked: z.boolean() }), done),
  /** Remembers proposals of one accepted chapter, all or nothing. */
  'proposals.confirm': command(several, done),
  /** One decision for all of low risk between two positions, by default in the whole book. */
  'proposals.confirmLowRisk': command(inRange, z.object({ confirmed: z.int() })),
  'proposals.decline': command(several, done),
}
