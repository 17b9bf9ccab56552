import type { MemoryChange } from '@shared/contract/proposals'
import type { Finding, ReviewSummary } from '@shared/contract/review'
import type { Failure } from '@shared/errors'
import type { Doc } from '@shared/prose/document'
import type { ModelColumns } from './model-columns'

export interface Evidence {
  quote: string
  blockId: string
  blockHash: string
  /** Characters from the chapter's start, which orders the facts of one chapter. */
  place: number
  /** `check`: the quote is still there but its block has changed. `stale`: the quote is gone. */
  state: 'intact' | 'check' | 'stale'
}

/** What each JSON column holds, by the column's name. */
export interface JsonColumns extends ModelColumns {
  against: NonNullable<Finding['against']>
  change: MemoryChange
  detail: Record<string, unknown>
  doc: Doc
  evidence: Evidence
  failure: Failure
  stretches: [stretch: string, count: number][]
  summary: ReviewSummary
  value: unknown
}
