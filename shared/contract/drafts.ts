import { z } from 'zod'
import { command, done, failure, id, inChapter, inWork, paragraphs, query } from './method'
import { route } from './route'

export const candidateStates = [
  'streaming',
  'incomplete',
  'draft',
  'checking',
  'passed',
  'rejected',
  'accepted',
  'archived',
  'undone',
  'merged',
  'discarded',
  'superseded',
  'expired',
] as const
export type CandidateState = (typeof candidateStates)[number]

export const mostTakes = 3

export const candidate = z.object({
  id,
  chapterId: id,
  position: z.int(),
  /** A `snapshot` is the chapter's own text, as it stood when it was checked. An `anchored` one is for a passage. */
  source: z.enum(['model', 'snapshot', 'anchored']),
  state: z.enum(candidateStates),
  undecided: z.boolean(),
  text: z.string(),
  /** Why it is `incomplete`. */
  failure: failure.nullable(),
  model: z.string().nullable(),
  /** How many of its first characters it was given from an earlier draft. */
  kept: z.int().optional(),
  /** Of a draft that is written beat by beat. */
  beat: z.object({ done: z.int(), of: z.int() }).optional(),
  /** It lengthens another draft, and so cannot be continued. */
  expands: z.boolean().optional(),
  createdAt: z.string(),
})
export type Candidate = z.infer<typeof candidate>

export const inCandidate = inChapter.extend({ candidateId: id })

/** `route` is a model to use this once, in place of those in the settings. */
export const byModel = inCandidate.extend({ route: route.optional() })

export const drafts = {
  'candidates.list': query(
    inWork.extend({ chapterId: id.optional(), source: candidate.shape.source.optional() }),
    z.array(candidate),
    ['candidates'],
  ),
  /**
   * Returns the first take when every stream has ended, well or not. A `note` joins the chapter's earlier ones.
   * `from` is the draft that the note is about; the new one starts with its first `keep` paragraphs.
   */
  'drafts.write': command(
    inChapter.extend({
      note: paragraphs.optional(),
      takes: z.int().min(1).max(mostTakes).default(1),
      from: z.strictObject({ candidateId: id, keep: z.int().min(0).default(0) }).optional(),
    }),
    candidate,
  ),
  /** Drafts the first beat. Given a draft that was begun so, adds the next beat, or writes its last `again`. */
  'drafts.writeBeat': command(
    inChapter.extend({ note: paragraphs.optional(), candidateId: id.optional(), again: z.boolean().default(false) }),
    candidate,
  ),
  /** Makes a new draft of the chapter's length, which has every paragraph of this one and more between them. */
  'drafts.expand': command(inCandidate, candidate),
  'drafts.addNote': command(inChapter.extend({ note: paragraphs.min(1) }), done),
  /** The drafts of a series, undecided or `taken`, whose previous chapter has changed since they were written. */
  'drafts.shaken': query(inWork, z.array(z.object({ chapterId: id, candidateId: id, taken: z.boolean() })), [
    'candidates',
    'chapters',
    'text',
  ]),
  /** Says that the chapter still follows from the previous one as that is now. */
  'drafts.steady': command(inChapter, done),
  /** Goes on with an incomplete draft. For one that ends in a loop it returns a new draft, which goes on from before that. */
  'drafts.continue': command(byModel, candidate),
  /** Asks again, in a new draft, for what an incomplete one was to be: its kept text, its note's draft, its beat. */
  'drafts.retry': command(byModel, candidate),
  /** Ends the chapter's running stream or check, and returns when what it had is stored. */
  'drafts.stop': command(inChapter, done),
  /** Declares an incomplete draft finished as it stands. */
  'drafts.keep': command(inCandidate, done),
  /** Lets a draft replace the chapter's text as that is now, though it has changed since the draft was made. */
  'drafts.rebind': command(inCandidate, done),
  /** Makes the draft ordinary text of the chapter. Memory is untouched. */
  'drafts.take': command(inCandidate.extend({ mode: z.enum(['replace', 'append']).default('replace') }), done),
  'drafts.discard': command(inCandidate, done),
}
