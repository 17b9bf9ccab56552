import type { Card } from '@shared/contract/bible'
import type { ContextItem } from '@shared/contract/context'
import type { Work } from '@shared/contract/works'
import { estimateTokens } from '@shared/prose/text'
import type { Session } from '../../store/store'
import type { BriefInForce } from '../../story/briefs'
import type { EarlierChapters } from './earlier-chapters'

/** An item of context. One that renders a card keeps it, so that a finding can cite the fact behind its words. */
export interface Piece extends ContextItem {
  card?: Card
  /** The chapter that its words are from. */
  chapterId?: string
}

export const piece = (item: Omit<Piece, 'tokens'>): Piece => ({ ...item, tokens: estimateTokens(item.text) })

export const itemOf = ({ card, chapterId, ...item }: Piece): ContextItem => item

export interface ContextRequest {
  workId: string
  /** Without one, the chapter after the last. */
  chapterId?: string
  /** In place of the chapter's own. */
  beats?: string
  /** The beats are a whole outline, whose words do not ask for anyone's ending. */
  withoutPlanFields?: boolean
  /** What to look up in earlier chapters, in place of each beat and note. */
  lookUp?: string
  maxEntities?: number
  /** In place of the work's own. */
  budget?: number
  /** The text under review. It adds the cards of those whom it names, and leaves out what only a writer needs. */
  draft?: string
  /** A question or a passage. Earlier passages are found by its words too, and those whom it names get cards. */
  about?: string
  /** Undecided drafts stand in for the empty chapters before it, as they do for any chapter drafted in a series. */
  inSeries?: boolean
}

/** What a source knows of the chapter. It may send only what is stamped before `position`, or is the plan for it. */
export interface SourceInput extends EarlierChapters {
  session: Session
  request: ContextRequest
  work: Work
  position: number

  plan: { beats: string; detail: string; notes: { text: string }[] }
  brief: BriefInForce
  /** The chapter's title, beats, notes, viewpoint and hook. */
  planText: string
}

/** In the order in which they fill the budget. What is `required` is sent whatever it costs. */
export const ranks = ['required', 'pressing', 'recent', 'recalled', 'likely', 'background'] as const

/** `omitted` is what the source itself holds back; `forReview` goes to reviewers alone, outside the budget. */
export type Offer = Partial<Record<(typeof ranks)[number], Piece[]>> & {
  omitted?: ContextItem[]
  forReview?: (sent: readonly Piece[]) => Promise<Piece[]>
  /** The fields that the author has added, by type, for the extractor. */
  customFields?: string[]
}

/** A piece's `kind` decides its place in the prompt, and its rank only whether it fits. */
export type Source = (given: SourceInput) => Offer | Promise<Offer>
