import type { MemoryChange, Proposal } from '@shared/contract/proposals'
import type { Block } from '@shared/prose/document'
import { locateEvidence } from '@shared/prose/quotes'
import type { Session } from '../../store/store'
import { blockHash } from '../../story/memory/evidence'
import type { Context } from '../context/assemble'
import type { NewProposal } from './proposals'

/** What a checker's answer is held against. */
export interface CheckedText {
  session: Session
  context: Context
  blocks: readonly Block[]
}

/** What a model proposed that the text bears out, and the quotes of the rest. */
export interface Proposed {
  proposals: NewProposal[]
  dropped: string[]
}

/** Keeps what `read` makes of each entry: null drops it on the record, and undefined passes over what is known. */
export function keepQuoted<Entry extends { quote: string }, Kept>(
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

/** Null unless the text has the quote. */
export function proposalOf(
  { blocks }: Pick<CheckedText, 'blocks'>,
  quote: string,
  risk: Proposal['risk'],
  change: MemoryChange,
): NewProposal | null {
  const passage = locateEvidence(blocks, quote)
  return passage && { change, risk, quote: passage.text, readHash: blockHash(passage.block) }
}
