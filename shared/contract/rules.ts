import { z } from 'zod'
import { command, done, id, inWork, line, paragraphs, query } from './method'

/** From the most general to the most specific, which wins. */
export const ruleLevels = ['global', 'genre', 'style', 'work'] as const
export type RuleLevel = (typeof ruleLevels)[number]

/** A `guide` is an instruction for models. The others are lists of words for the local checks. */
export const ruleKinds = ['guide', 'banned', 'sensitive', 'allowed'] as const

const wording = {
  level: z.enum(ruleLevels),
  kind: z.enum(ruleKinds),
  /** Of the guides on one topic, only those of the most specific level are in force. */
  topic: line,
  text: paragraphs.min(1),
}

const rule = z.object({
  id,
  ...wording,
  genre: z.string(),
  source: z.enum(['author', 'dismissal', 'note', 'proposal']),
  /** The chapter that it was drawn from, and after which it holds; 0 is "from the start". */
  position: z.int(),
  enabled: z.boolean(),
  /** Why it does nothing in this work, if so. */
  idle: z.enum(['off', 'overruled', 'other_genre', 'in_trash']).nullable(),
})
export type Rule = z.infer<typeof rule>

const inRule = inWork.extend({ ruleId: id })

export const rules = {
  /** The library's rules and the work's own. */
  'rules.list': query(inWork, z.array(rule), ['rules', 'works', 'chapters']),
  /** A genre rule is for the work's genre. With `chapterId`, the rule holds only after that chapter. */
  'rules.add': command(
    inWork.extend({
      level: wording.level.default('work'),
      kind: wording.kind.default('guide'),
      topic: line.default(''),
      text: wording.text,
      chapterId: id.optional(),
    }),
    z.object({ id }),
  ),
  /** `fromStart`, or a move to the library's levels, frees a rule from its chapter. */
  'rules.update': command(
    inRule.extend(z.object({ ...wording, enabled: z.boolean(), fromStart: z.boolean() }).partial().shape),
    done,
  ),
  'rules.setRemoved': command(inRule.extend({ removed: z.boolean() }), done),
}
