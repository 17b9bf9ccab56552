import { checkers, type Report } from '@shared/contract/review'
import type { Session } from '../../store/store'
import { textOf } from '../../story/manuscript/texts'
import { candidateOf } from '../candidates/candidates'
import { presentProposal, proposalsOf } from '../proposals/proposals'
import { againstMemory } from '../proposals/standoff'
import type { Subject } from './check'
import { findingsOf, reviewsOf, stillStands } from './findings'
import { reviewedCandidate, sameWords } from './snapshot'

/** A subject's review. For the chapter's own text, it is held against that text as it is now. */
export async function reportOn(session: Session, { candidateId, ...ref }: Subject): Promise<Report | null> {
  const current = await textOf(session, ref)
  const candidate = await (candidateId
    ? candidateOf(session, { ...ref, candidateId })
    : reviewedCandidate(session, ref))
  if (!candidate) return null
  const text = candidateId ? candidate.text : current.plain

  const reviews = (await reviewsOf(session, candidate.id))
    .sort((a, b) => checkers.indexOf(a.agent) - checkers.indexOf(b.agent))
    .map(({ agent, state, failure, summary }) => ({ agent, state, failure, summary }))
  const findings = (await findingsOf(session, candidate.id)).map(({ workId, candidateId, reason, ...finding }) => ({
    ...finding,
    state: finding.state === 'open' && !stillStands(finding, text) ? ('fixed' as const) : finding.state,
  }))
  const proposals = (await againstMemory(session, await proposalsOf(session, candidate.id)))
    .filter(
      ({ state, quote, chapterId }) =>
        chapterId === ref.chapterId && state !== 'expired' && (state !== 'pending' || text.includes(quote ?? '')),
    )
    .map(presentProposal)

  const outdated = candidateId
    ? current.plain !== '' && candidate.baseHash !== current.hash
    : !sameWords(candidate.text, text)
  return { candidateId: candidate.id, state: candidate.state, outdated, reviews, findings, proposals }
}
