import { sql, type Selectable } from 'kysely'
import type { MemoryChange, Proposal } from '@shared/contract/proposals'
import type { ReviewerName } from '@shared/reviewers'
import type { Conflict, Suggested, SuggestionSource } from '@shared/contract/suggestions'
import { sameQuote } from '@shared/prose/quotes'
import { newId } from '../../store/ids'
import type { Tables } from '../../store/schema'
import type { Session, Tx } from '../../store/store'
import type { CandidateRow } from '../../story/candidates/candidates'
import { proposableOf } from '../../story/kinds'

// A proposal is a change that a model offers and that waits for the author's ruling. It is `pending` until it is
// `confirmed` or `declined`, or has `expired` with the text that it was read from.

declare module '../../store/json-columns' {
  interface JsonColumns {
    change: MemoryChange | Suggested
    conflicts: Conflict[]
  }
}

type Columns = Omit<Selectable<Tables['proposals']>, 'change'>

/** Read from a chapter's text, by a check or by reading the book. All but a digest quote that text. */
export interface ChapterProposal extends Columns {
  batchId: null
  chapterId: string
  change: MemoryChange
}

/** One of a batch that the author asked for: of a generator, a skill, their notes or their rewrites. */
export interface SuggestionRow<Change extends Suggested = Suggested> extends Columns {
  batchId: string
  source: SuggestionSource
  change: Change
}

export type ProposalRow = ChapterProposal | SuggestionRow

export const isFromChapter = (row: ProposalRow): row is ChapterProposal => row.batchId === null

/** The suggestions among `rows` that offer this kind of thing. */
export const suggesting = <Kind extends Suggested['kind']>(kind: Kind, rows: readonly ProposalRow[]) =>
  rows.filter(
    (row): row is SuggestionRow<Extract<Suggested, { kind: Kind }>> => !isFromChapter(row) && row.change.kind === kind,
  )

export interface NewProposal extends Pick<Proposal, 'change' | 'quote' | 'risk'> {
  /** The hash of the paragraph that holds the quote. */
  readHash: string | null
}

/** A condition on the proposal `p`. One that was read from a chapter in the trash, or is a plan for it, waits there. */
export const isInBook = sql<boolean>`(
  p.batch_id IS NOT NULL AND (p.change ->> 'kind' <> 'plan' OR p.chapter_offset > 0)
  OR NOT EXISTS (SELECT FROM chapters WHERE id = p.chapter_id AND trashed IS NOT NULL))`

export const chapterProposals = ({ db }: Session) =>
  db.selectFrom('proposals as p').selectAll('p').where('p.batchId', 'is', null).$castTo<ChapterProposal>()

export const proposalsOf = (session: Session, candidateId: string) =>
  chapterProposals(session).where('candidateId', '=', candidateId).orderBy('id').execute()

export const isTicked = ({ tick, risk }: ChapterProposal): boolean => tick ?? risk === 'low'

export function presentProposal(row: ChapterProposal): Proposal {
  const { id, change, quote, risk, state } = row
  return { id, change, quote, risk, state, ticked: isTicked(row), settled: row.tick !== null }
}

const gist = (change: MemoryChange) => proposableOf(change).gist(change)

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
    .filter(
      (proposal) =>
        !standing.some((other) => (gist(proposal.change).overrules ? sameClaim : sameProposal)(other, proposal)),
    )

/** Returns the rows as they now are. `decisionId` is the ruling that confirms or declines them. */
export async function setProposalState<Row extends ProposalRow>(
  tx: Tx,
  rows: readonly Row[],
  state: Proposal['state'],
  decisionId: string | null = null,
): Promise<Row[]> {
  const ids = rows.map(({ id }) => id)
  if (ids.length > 0) await tx.db.updateTable('proposals').set({ state, decisionId }).where('id', 'in', ids).execute()
  return rows.map((row) => ({ ...row, state, decisionId }))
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
  const earlier = await chapterProposals(tx)
    .where((eb) => eb.and({ chapterId, agent }))
    .orderBy('id')
    .execute()
  const unchanged = ({ readHash }: ChapterProposal) => readHash !== null && paragraphHashes.has(readHash)
  const waiting = earlier.filter((row) => row.candidateId === candidateId && row.state === 'pending')
  const isOverruled = (row: ChapterProposal) =>
    gist(row.change).overrules &&
    !proposals.some((each) => sameClaim(row, each)) &&
    proposals.some((each) => sameSubject(row, each))
  const outdated = waiting.filter((row) => !unchanged(row) || isOverruled(row))
  await setProposalState(tx, outdated, 'expired')

  const settled = earlier.filter(({ state }) => state === 'confirmed')
  const standing = [...waiting, ...settled].filter((row) => unchanged(row) && !outdated.includes(row))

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
}
