import { z } from 'zod'
import { command, done, id, inChapter, inRange, inWork, query } from './method'
import { memoryChange } from './memory-kinds'

const words = z.string()
export type MemoryChange = z.infer<typeof memoryChange>

export const proposal = z.object({
  id,
  change: memoryChange,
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
