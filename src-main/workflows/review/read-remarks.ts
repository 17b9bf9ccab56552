import type { z } from 'zod'
import { locateEvidence } from '@shared/prose/quotes'
import type { styleAuditor } from '../../agents/built-in'
import type { NewFinding } from './findings'
import { keepQuoted, type CheckedText } from '../proposals/quoted'
import { type Reading } from './reading'

interface Remark {
  kind: string
  quote: string
  problem: string
  fix: string | null
}

/** Null unless the text has the quote. */
export function findingOf({ blocks }: CheckedText, { kind, quote, problem, fix }: Remark): NewFinding | null {
  const passage = locateEvidence(blocks, quote)
  if (!passage) return null
  const usableFix = passage.replaceable && fix !== passage.text && !fix?.includes('\n') ? fix : null
  return { kind, quote: passage.text, message: problem, fix: usableFix, against: null, blocking: false, places: [] }
}

export const upTo = (most: number, value: number): number => Math.min(most, Math.max(0, value))

export function readStyle(checked: CheckedText, { findings, score }: z.infer<typeof styleAuditor.output>): Reading {
  const { kept, dropped } = keepQuoted(findings, (remark) => findingOf(checked, remark))
  return { findings: kept, dropped, summary: { score: Math.round(upTo(100, score)) } }
}
