import type { LeftOut, MemoryChange, Proposal } from '@shared/contract/proposals'
import type { Block } from '@shared/prose/document'
import { findQuote, isShortQuote, locateEvidence } from '@shared/prose/quotes'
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

/** What a model proposed that the text bears out, and the rest. */
export interface Proposed {
  proposals: NewProposal[]
  dropped: LeftOut[]
}

/** Stands for an entry of an answer that is not taken. */
export class Refused {
  constructor(readonly why: Omit<LeftOut, 'quote'>) {}
}

/**
 * Keeps what `read` makes of each entry. Undefined passes over what is known. Null drops it for its quote, and
 * `Refused` for any reason, both on the record.
 */
export function keepQuoted<Entry extends { quote: string }, Kept>(
  entries: readonly Entry[],
  read: (entry: Entry) => Kept | Refused | null | undefined,
): { kept: Kept[]; dropped: LeftOut[] } {
  const kept: Kept[] = []
  const dropped: LeftOut[] = []
  for (const entry of entries) {
    const [result, { quote }] = [read(entry), entry]
    if (result instanceof Refused) dropped.push({ quote, ...result.why })
    else if (result === null) dropped.push({ quote, reason: isShortQuote(quote) ? 'quote_vague' : 'quote_missing' })
    else if (result !== undefined) kept.push(result)
  }
  return { kept, dropped }
}

export const allOf = (parts: readonly { kept: NewProposal[]; dropped: LeftOut[] }[]): Proposed => ({
  proposals: parts.flatMap(({ kept }) => kept),
  dropped: parts.flatMap(({ dropped }) => dropped),
})

/** Refused unless the text has the quote. */
export function proposalOf(
  { blocks }: Pick<CheckedText, 'blocks'>,
  quote: string,
  risk: Proposal['risk'],
  change: MemoryChange,
): NewProposal | Refused {
  const passage = locateEvidence(blocks, quote)
  if (passage) return { change, risk, quote: passage.text, readHash: blockHash(passage.block) }
  return new Refused({ reason: findQuote(blocks, quote).length > 0 ? 'quote_vague' : 'quote_missing', change })
}
