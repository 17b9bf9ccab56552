import type { FieldDef } from '@shared/bible/schema'
import type { Finding, ReviewSummary } from '@shared/contract/review'
import type { Failure } from '@shared/errors'
import type { Doc } from '@shared/prose/document'
import type { ModelColumns } from './model-columns'

export interface Evidence {
  quote: string
  /** The words that were first quoted, where edits have since reworded them into `quote`. */
  original?: string
  blockId: string
  blockHash: string
  /** `check`: the quote's block has changed. `stale`: the quote is gone. `vouched`: gone, but still true. */
  state: 'intact' | 'check' | 'stale' | 'vouched'
}

/** Where a chapter in the trash stood, and what had to move off it. */
export interface Trashed {
  sortKey: string
  at: string
  bounds: { stepId: string; bound: 'dueFromChapterId' | 'dueToChapterId' }[]
  /** The memory that stayed in the book, with the stamp that it had here. */
  lent: { id: string; evidence: Evidence | null; place: number | null }[]
  /** It was merged into another chapter, and so cannot come back. */
  merged: boolean
}

/** What each JSON column holds, by the column's name. */
export interface JsonColumns extends ModelColumns {
  against: NonNullable<Finding['against']>
  basis: string[]
  echoes: string[]
  detail: Record<string, unknown>
  doc: Doc
  evidence: Evidence
  failure: Failure
  fields: FieldDef[]
  fieldValues: Record<string, string>
  input: object
  replaced: Doc
  result: object | string | number | boolean
  stretches: [stretch: string, count: number][]
  summary: ReviewSummary
  trashed: Trashed
  value: unknown
}
