import type { MemoryChange, Proposal } from '@shared/contract/proposals'
import type { Checker, ReviewSummary } from '@shared/contract/review'
import type { Block } from '@shared/prose/document'
import { locateEvidence } from '@shared/prose/quotes'
import { audit } from '../../ledger/audit'
import type { Run } from '../../ledger/runs'
import type { Session } from '../../store/store'
import { blockHash } from '../../story/evidence'
import type { Context } from '../context/assemble'
import type { NewProposal } from '../proposals/proposals'
import type { NewFinding } from './findings'

/** What a checker's answer is held against. */
export interface Grounds {
  session: Session
  context: Context
  blocks: readonly Block[]
}

/** A checker's answer, less what the text does not bear out. */
export interface Reading {
  findings?: NewFinding[]
  proposals?: NewProposal[]
  summary?: Omit<ReviewSummary, 'dropped'>
  /** The quotes of what was left out. */
  dropped: string[]
}

/** Keeps what `read` makes of each entry: null drops it on the record, and undefined passes over what is known. */
export function sift<Entry extends { quote: string }, Kept>(
  entries: readonly Entry[],
  read: (entry: Entry) => Kept | null | undefined,
): { kept: Kept[]; dropped: string[] } {
  const kept: Kept[] = []
  const dropped: string[] = []
  for (const entry of entries) {
    const result = read(entry)
    if (result === null) dropped.push(entry.quote)
    else if (result !== undefined) kept.push(result)
  }
  return { kept, dropped }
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

/** Null unless the text has the quote. */
export function proposalOf(
  { blocks }: Pick<Grounds, 'blocks'>,
  quote: string,
  risk: Proposal['risk'],
  change: MemoryChange,
): NewProposal | null {
  const passage = locateEvidence(blocks, quote)
  return passage && { change, risk, quote: passage.text, readHash: blockHash(passage.block) }
}
