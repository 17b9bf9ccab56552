import { z } from 'zod'
import { command, done, failure, id, inChapter, inWork, paragraphs, query } from './method'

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

const candidate = z.object({
  id,
  chapterId: id,
  position: z.int(),
  /** A `snapshot` is the chapter's own text, as it stood when it was checked. */
  source: z.enum(['model', 'snapshot']),
  state: z.enum(candidateStates),
  undecided: z.boolean(),
  text: z.string(),
  /** Why it is `incomplete`. */
  failure: failure.nullable(),
  model: z.string().nullable(),
  createdAt: z.string(),
})
export type Candidate = z.infer<typeof candidate>

export const inCandidate = inChapter.extend({ candidateId: id })

export const drafts = {
  'candidates.list': query(
    inWork.extend({ chapterId: id.optional(), source: candidate.shape.source.optional() }),
    z.array(candidate),
    ['candidates'],
  ),
  /** Returns when the stream has ended, well or not. A `note` joins the chapter's earlier ones. */
  'drafts.write': command(inChapter.extend({ note: paragraphs.optional() }), candidate),
  /** Has the same model go on with an incomplete draft. */
  'drafts.continue': command(inCandidate, candidate),
  /** Ends the chapter's running stream or check, and returns when what it had is stored. */
  'drafts.stop': command(inChapter, done),
  /** Declares an incomplete draft finished as it stands. */
  'drafts.keep': command(inCandidate, done),
  /** Makes the draft ordinary text of the chapter. Memory is untouched. */
  'drafts.take': command(inCandidate.extend({ mode: z.enum(['replace', 'append']).default('replace') }), done),
  'drafts.discard': command(inCandidate, done),
}
