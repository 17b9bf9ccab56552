import type { Checker, ReviewSummary } from '@shared/contract/review'
import { audit } from '../../ledger/audit'
import type { Run } from '../../ledger/runs'
import type { Session } from '../../store/store'
import type { NewProposal } from '../proposals/proposals'
import type { NewFinding } from './findings'

/** A checker's answer, less what the text does not bear out. */
export interface Reading {
  findings?: NewFinding[]
  proposals?: NewProposal[]
  summary?: Omit<ReviewSummary, 'dropped'>
  /** The quotes of what was left out. */
  dropped: string[]
}

export async function recordDropped(
  session: Session,
  run: Run,
  agent: Checker | 'stylist',
  quotes: string[],
): Promise<void> {
  if (quotes.length === 0) return
  const detail = { agent, runId: run.id, quotes }
  await audit(session, { workId: run.workId, actor: 'system', action: 'review.dropped', detail })
}

/** Gives each finding the call that answered in this run for one of these agents, so that its fix can be traced. */
export async function withCall<Each extends NewFinding>(
  session: Session,
  run: Run,
  agents: readonly string[],
  findings: readonly Each[],
): Promise<Each[]> {
  if (!findings.some(({ fix }) => fix)) return [...findings]
  const call = await session.db
    .selectFrom('calls')
    .innerJoin('callEnds', 'callId', 'calls.id')
    .select('id')
    .where((eb) => eb('runId', '=', run.id).and('agent', 'in', agents).and('failure', 'is', null))
    .orderBy('id', 'desc')
    .executeTakeFirst()
  return findings.map((finding) => ({ ...finding, callId: call?.id }))
}
