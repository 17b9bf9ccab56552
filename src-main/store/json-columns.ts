import type { Finding, MemoryChange, ReviewSummary } from '@shared/contract/review'
import type { Failure } from '@shared/errors'
import type { Doc } from '@shared/prose/document'

export interface Evidence {
  quote: string
  blockId: string
  blockHash: string
  /** Characters from the chapter's start, which orders the facts of one chapter. */
  place: number
  /** `check`: the quote is still there but its block has changed. `stale`: the quote is gone. */
  state: 'intact' | 'check' | 'stale'
}

/** The forms of request that a model takes. */
export interface Dialect {
  structured: 'schema' | 'json' | 'prompt'
  asksForUsage: boolean
}

/** What each JSON column holds, by the column's name. */
export interface JsonColumns {
  against: NonNullable<Finding['against']>
  change: MemoryChange
  detail: Record<string, unknown>
  dialect: Dialect
  doc: Doc
  evidence: Evidence
  failure: Failure
  prompt: { turns: { role: string; parts: string[] }[]; schema: string | null }
  stretches: [stretch: string, count: number][]
  summary: ReviewSummary
  value: unknown
}
