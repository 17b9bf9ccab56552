import type { Card } from '@shared/contract/bible'
import type { ContextItem } from '@shared/contract/context'
import { estimateTokens } from '@shared/prose/text'

/** An item of context. One that renders a card keeps it, so that a finding can cite the fact behind its words. */
export interface Piece extends ContextItem {
  card?: Card
}

export const piece = (item: Omit<Piece, 'tokens'>): Piece => ({ ...item, tokens: estimateTokens(item.text) })

export const itemOf = ({ card, ...item }: Piece): ContextItem => item
