import { z } from 'zod'
import { candidateStates } from './drafts'
import { command, done, failure, id, inChapter, paragraphs, query } from './method'
import { proposal } from './proposals'

export const reviewers = ['continuity', 'threads', 'style', 'pace'] as const
/** The five calls of a check. */
export const checkers = [...reviewers, 'extractor'] as const
export type Checker = (typeof checkers)[number]

const finding = z.object({
  id,
  review: z.enum([...reviewers, 'local']),
  kind: z.string(),
  blocking: z.boolean(),
  quote: z.string(),
  message: z.string(),
  /** Text to put in place of the quote; empty to delete it. */
  fix: z.string().nullable(),
  /** What a contradiction breaks, and the chapter or card that says so. */
  against: z.object({ quote: z.string(), source: z.string() }).nullable(),
  /** `fixed`: an edit has taken the quote out of the text. */
  state: z.enum(['open', 'dismissed', 'fixed']),
})
export type Finding = z.infer<typeof finding>

const reviewSummary = z.object({
  /** Style: how well the draft keeps the book's voice, from 0 to 100. */
  score: z.number().optional(),
  /** Pace: whether the ending pulls, and the tension from start to end, each from 0 to 10. */
  hook: z.boolean().optional(),
  tension: z.array(z.number()).optional(),
  /** Findings and proposals that were left out because the text does not bear them out. */
  dropped: z.int(),
})
export type ReviewSummary = z.infer<typeof reviewSummary>

const report = z.object({
  candidateId: id,
  state: z.enum(candidateStates),
  /** The chapter's text is no longer what the candidate was made for. */
  outdated: z.boolean(),
  reviews: z.array(
    z.object({
      agent: z.enum(checkers),
      state: z.enum(['running', 'done', 'failed']),
      failure: failure.nullable(),
      summary: reviewSummary.nullable(),
    }),
  ),
  findings: z.array(finding),
  proposals: z.array(proposal),
})
export type Report = z.infer<typeof report>

/** A draft, or with no `candidateId` the chapter's own text. */
const subject = inChapter.extend({ candidateId: id.optional() })

export const review = {
  'review.get': query(subject, report.nullable(), ['review', 'candidates', 'text']),
  /** Runs whichever of the five calls have not yet finished on this text, or just `only`, and returns when all end. */
  'review.check': command(
    subject.extend({
      only: z.enum(checkers).optional(),
      /** In place of the work's own setting. */
      economy: z.boolean().optional(),
    }),
    report,
  ),
  'review.rule': command(
    inChapter.extend({ findingId: id, state: z.enum(['open', 'dismissed']), reason: paragraphs.optional() }),
    done,
  ),
  'review.accept': command(
    subject.extend({
      /** Chosen by the caller. The same command sent again writes nothing and gives the same answer. */
      commandId: id,
      /** Dismisses the blocking findings that are still open. */
      anyway: z.boolean().default(false),
      /** Waits for no model: whatever is unchecked stays so. */
      offline: z.boolean().default(false),
      rationale: paragraphs.default(''),
    }),
    z.object({ decisionId: id, candidateId: id }),
  ),
}
