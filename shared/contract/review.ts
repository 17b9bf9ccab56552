import { z } from 'zod'
import { storableText } from '../prose/text'
import { reviewerNames } from '../reviewers'
import { candidateStates } from './drafts'
import { command, done, failure, id, inChapter, inWork, paragraphs, query } from './method'
import { chapterPace } from './pace'
import { leftOut, proposal } from './proposals'
import { earlierPassage } from './recall'

const reviewer = z.enum(reviewerNames)

/** What makes findings: a reviewer, or the checks that need no model. */
export const findingSources = [...reviewerNames, 'local' as const]

/** What the checks that need no model look for, the gravest first. */
export const localKinds = [
  'remark',
  'markup',
  'banned',
  'dead',
  'early',
  'tally',
  'level',
  'misspelt',
  'idiom',
  'repeat',
  'sensitive',
  'stock',
  'unpaired',
  'drift',
  'length',
] as const
export type LocalKind = (typeof localKinds)[number]

const against = z.object({ quote: z.string(), source: z.string(), chapterId: id.optional() }).nullable()

const passage = {
  quote: z.string(),
  /** Text to put in place of the quote; empty to delete it. */
  fix: z.string().nullable(),
  /** What a contradiction breaks or a repeat repeats, and the chapter or card that says so. */
  against,
}

const place = z.object({
  ...passage,
  /** The name, word or thread at fault; empty where it is the passage itself. */
  about: z.string(),
  /** The name that a misspelling is near, the chapter that reveals an early one, or the level before a fall. */
  meant: z.string().optional(),
  /** A paragraph's drift, a length as a percentage of the target, or what a counter adds up to. */
  amount: z.number().optional(),
  /** The total that the text gives for that counter. */
  stated: z.number().optional(),
  dismissed: z.boolean(),
})
export type Place = z.infer<typeof place>

export const finding = z.object({
  id,
  review: z.enum(findingSources),
  kind: z.string(),
  blocking: z.boolean(),
  /** A `doubt` says that the story disagrees with itself, and takes more off the health score than a `note`. */
  weight: z.enum(['doubt', 'note']),
  message: z.string(),
  ...passage,
  /** What code finds is one finding for each kind, with the quote of its first open place. A model's has no places. */
  places: z.array(place),
  /** The call that wrote its fix. */
  callId: id.nullish(),
  /** A published chapter's findings have no fix. A doubt can be mended later: how, if a model has said, and where. */
  later: z.object({ remedy: z.string().nullable(), position: z.int() }).nullable(),
  /** `fixed`: an edit has taken the quote out of the text. */
  state: z.enum(['open', 'dismissed', 'fixed']),
})
export type Finding = z.infer<typeof finding>

/** A sentence that rests on earlier chapters, and what they say of it. */
const judgedClaim = z.object({
  quote: z.string(),
  /** What it takes to be so, and the words by which that was looked up. */
  claim: z.string(),
  words: z.string(),
  verdict: z.enum(['agrees', 'contradicts', 'not_found']),
  against,
})
export type JudgedClaim = z.infer<typeof judgedClaim>

const reviewSummary = z.object({
  /** The outside agent that did this review, in the place of Fubi's own model. */
  by: z.string().optional(),
  /** Style: how well the draft keeps the book's voice, from 0 to 100. */
  score: z.number().optional(),
  ...chapterPace.partial().shape,
  /** Continuity: what it looked up, in the order of the text. */
  claims: z.array(judgedClaim).optional(),
  /** Continuity: `failed` if its second search was not judged. The other values are on reviews with no `claims`. */
  supplement: z.enum(['done', 'failed', 'nothing_found']).optional(),
  /** Findings and proposals that were left out because the text does not bear them out. */
  dropped: z.int(),
  leftOut: z.array(leftOut).optional(),
})
export type ReviewSummary = z.infer<typeof reviewSummary>

const report = z.object({
  candidateId: id,
  state: z.enum(candidateStates),
  /** The chapter's text is no longer what the candidate was made for. */
  outdated: z.boolean(),
  /** Continuity has yet to read some of this text, which therefore has no score. Never so without a model for it. */
  unchecked: z.boolean(),
  reviews: z.array(
    z.object({
      agent: reviewer,
      state: z.enum(['running', 'done', 'failed']),
      failure: failure.nullable(),
      summary: reviewSummary.nullable(),
      /** Where it read an earlier text that does not speak for this one: how many sentences are new since. */
      earlier: z.object({ newSentences: z.int() }).nullable(),
    }),
  ),
  findings: z.array(finding),
  proposals: z.array(proposal),
})
export type Report = z.infer<typeof report>

/** How a check ended. */
const outcome = z.object({
  /** The reviews that read this text, and those that read only an earlier state of it. */
  done: z.array(reviewer),
  earlier: z.array(reviewer),
  failed: z.array(reviewer),
  findings: z.array(finding.pick({ review: true, kind: true, blocking: true, quote: true, state: true })),
  score: z.number().optional(),
  pace: chapterPace.optional(),
})
export type Outcome = z.infer<typeof outcome>

/** Null for a text that is unchecked. */
const health = z.int().nullable()

const chapterHealth = z.object({
  chapterId: id,
  position: z.int(),
  health,
  /** The version of the score's formula. */
  formula: z.int(),
  /** The model reviews that the score rests on, beside the local checks. */
  done: outcome.shape.done,
  /** The text has changed since. */
  outdated: z.boolean(),
  pace: chapterPace.nullable(),
})
export type ChapterHealth = z.infer<typeof chapterHealth>

/** A draft, or with no `candidateId` the chapter's own text. */
const subject = inChapter.extend({ candidateId: id.optional() })

export const review = {
  'review.get': query(subject, report.nullable(), ['review', 'candidates', 'text', 'scans'], ['works', 'providers']),
  /** Runs the reviewers that have not yet finished on this text, or just `only`, and returns when all end. */
  'review.check': command(
    subject.extend({
      only: reviewer.optional(),
      /** In place of the work's own setting. */
      economy: z.boolean().optional(),
    }),
    report,
  ),
  /** The local checks of the text as it is now, and what the last scan's models found in it. Stores nothing. */
  'review.live': query(
    subject,
    z.array(finding),
    ['review', 'candidates', 'scans', 'briefs'],
    ['works', 'chapters', 'text', 'names', 'facts', 'schemas', 'rules', 'style'],
  ),
  'review.rule': command(
    subject.extend({
      findingId: id,
      state: z.enum(['open', 'dismissed']),
      /** Rules on this one of the finding's places. */
      place: z.object({ quote: z.string(), about: z.string() }).optional(),
      reason: paragraphs.default(''),
      /** Also keeps the reason as a rule of the work, from the next chapter on. */
      asRule: z.boolean().default(false),
    }),
    done,
  ),
  /** What a contradiction would touch if its sentence stood: the facts and the passages that say otherwise. */
  'review.touched': query(
    subject.extend({ findingId: id }),
    z.object({
      facts: z.array(z.object({ id, text: z.string() })),
      passages: z.array(earlierPassage),
    }),
    [],
    ['chapters', 'text', 'names', 'facts'],
  ),
  /**
   * Lets the sentence stand. `text` overrules earlier chapters from this one on, the `ended` facts leave their cards,
   * and the passages that say otherwise go on a checklist.
   */
  'review.makeCanon': command(
    subject.extend({ findingId: id, text: storableText.trim().min(1).max(500), ended: z.array(id).default([]) }),
    z.object({ passages: z.int() }),
  ),
  /**
   * Records that the author takes a model's fix, and gives it as it fits the stored text. The editor then makes the
   * change, with this candidate as its origin.
   */
  'review.takeFix': command(
    inChapter.extend({ findingId: id }),
    z.object({ candidateId: id, quote: z.string(), fix: z.string() }),
  ),
  /** Every check of the chapter and of its drafts, the latest first. */
  'review.history': query(
    inChapter,
    z.array(outcome.extend({ id, candidateId: id, ofDraft: z.boolean(), health, formula: z.int(), at: z.string() })),
    ['review', 'candidates'],
  ),
  /** The chapters that have been checked or scanned, in order. */
  'review.health': query(inWork, z.array(chapterHealth), ['review', 'candidates', 'scans', 'chapters', 'text']),
  'review.accept': command(
    subject.extend({
      /** Chosen by the caller. The same command sent again writes nothing and gives the same answer. */
      commandId: id,
      /** Dismisses the blocking findings that are still open. */
      anyway: z.boolean().default(false),
      /** With `anyway`, the quotes that the author was shown. A contradiction that is not among them still blocks. */
      seen: z.array(z.string()).optional(),
      /** Waits for no model: whatever is unchecked stays so. */
      offline: z.boolean().default(false),
      rationale: paragraphs.default(''),
    }),
    z.object({
      decisionId: id,
      candidateId: id,
      unchecked: report.shape.unchecked,
      /** Whether a model read the accepted text for what to remember. */
      readForMemory: z.boolean(),
      /** Why a review that an accept waits for was not done. */
      failure: failure.nullable(),
    }),
  ),
}
