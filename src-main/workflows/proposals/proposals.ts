import type { MemoryChange, Proposal } from '@shared/contract/proposals'
import type { ReviewerName } from '@shared/reviewers'
import { sameQuote, wordsOnly } from '@shared/prose/quotes'
import { newId } from '../../store/ids'
import type { Session, Tx } from '../../store/store'
import type { CandidateRow } from '../../story/candidates/candidates'

export interface NewProposal extends Pick<Proposal, 'change' | 'quote' | 'risk'> {
  /** The hash of the paragraph that holds the quote. */
  readHash: string | null
}

export const proposalsOf = ({ db }: Session, candidateId: string) =>
  db.selectFrom('proposals').selectAll().where('candidateId', '=', candidateId).orderBy('id').execute()

export type ProposalRow = Awaited<ReturnType<typeof proposalsOf>>[number]

export const isTicked = ({ tick, risk }: ProposalRow): boolean => tick ?? risk === 'low'

export function presentProposal(row: ProposalRow): Proposal {
  const { id, change, quote, risk, state } = row
  return { id, change, quote, risk, state, ticked: isTicked(row) }
}

/** What a change is about, and what it says of that. */
function gist(change: MemoryChange): { subject: string; claim: string } {
  switch (change.kind) {
    case 'digest':
      return { subject: '', claim: '' }
    case 'entity':
      return { subject: change.name, claim: '' }
    case 'alias':
    case 'merge':
      return { subject: change.name, claim: change.entity }
    case 'fact':
      return { subject: `${change.entity ?? ''}/${change.field}/${change.op}`, claim: wordsOnly(change.value) }
    case 'relation':
      return { subject: `${change.from}/${change.to}/${String(change.ended)}`, claim: wordsOnly(change.type) }
    case 'event':
    case 'thread':
      return { subject: '', claim: wordsOnly(change.title) }
    case 'step':
      return { subject: `${change.threadId ?? change.title}/${change.step}`, claim: '' }
  }
}

type Claim = Pick<NewProposal, 'change' | 'quote'>

const sameSubject = (a: Claim, b: Claim): boolean =>
  a.change.kind === b.change.kind && gist(a.change).subject === gist(b.change).subject

const sameClaim = (a: Claim, b: Claim): boolean => sameSubject(a, b) && gist(a.change).claim === gist(b.change).claim

/** A model words one thing differently each time, so the same subject with the same quote is the same proposal. */
const sameProposal = (a: Claim, b: Claim): boolean =>
  sameClaim(a, b) || (sameSubject(a, b) && a.quote !== null && b.quote !== null && sameQuote(a.quote, b.quote))

/** Each claim once, and none that a proposal which stands already makes. */
export const distinctClaims = (proposals: readonly NewProposal[], standing: readonly Claim[]): NewProposal[] =>
  proposals
    .filter((proposal, at) => proposals.findIndex((other) => sameClaim(other, proposal)) === at)
    .filter((proposal) => !standing.some((other) => sameProposal(other, proposal)))

export async function setProposalState(
  tx: Tx,
  proposals: readonly ProposalRow[],
  state: ProposalRow['state'],
): Promise<void> {
  const ids = proposals.map(({ id }) => id)
  if (ids.length > 0) await tx.db.updateTable('proposals').set({ state }).where('id', 'in', ids).execute()
}

/**
 * Stores one agent's proposals on a candidate. Those that it made earlier stay, with their ticks, where their
 * paragraph is as it was read; the others give way to the new reading, which inherits the author's ticks.
 */
export async function putProposals(
  tx: Tx,
  { id: candidateId, workId, chapterId }: CandidateRow,
  agent: ReviewerName,
  proposals: readonly NewProposal[],
  paragraphHashes: ReadonlySet<string>,
): Promise<void> {
  const earlier = await tx.db
    .selectFrom('proposals')
    .selectAll()
    .where((eb) => eb.and({ chapterId, agent }))
    .orderBy('id')
    .execute()
  const unchanged = ({ readHash }: ProposalRow) => readHash !== null && paragraphHashes.has(readHash)
  const waiting = earlier.filter((row) => row.candidateId === candidateId && row.state === 'pending')
  const outdated = waiting.filter((row) => !unchanged(row))
  await setProposalState(tx, outdated, 'expired')

  const settled = earlier.filter(({ state }) => state === 'confirmed')
  const standing = [...waiting, ...settled].filter(unchanged)

  const rows = distinctClaims(proposals, standing).map((proposal) => {
    // A "no" holds for any wording of the proposal. A "yes" holds only for the very claim that the author saw.
    const ruled = earlier.findLast((row) => row.tick !== null && (row.tick ? sameClaim : sameProposal)(row, proposal))
    const change = JSON.stringify(proposal.change)
    return {
      ...proposal,
      id: newId('proposal'),
      workId,
      chapterId,
      candidateId,
      agent,
      change,
      tick: ruled?.tick ?? null,
    }
  })
  if (rows.length > 0) await tx.db.insertInto('proposals').values(rows).execute()
  tx.changed('review', chapterId)
}
