import { z } from 'zod'
import { corrections } from '@shared/prose/proofreading'
import { locateEvidence } from '@shared/prose/quotes'
import { replacedIn } from '@shared/prose/rewrite'
import { listOf } from '../../../agents/proposal-shapes'
import { rosterAfter } from '../../../story/kinds/entities/roster'
import { keepQuoted, type CheckedText } from '../../proposals/quoted'
import { findingOf, type NewFinding } from '../findings/new-finding'
import { namesIn } from '../local/names'
import { defineReviewer, readRemarks, remarkOf, upTo } from './reviewer'

const output = z.object({
  findings: z.array(remarkOf(['voice', 'stock', 'telling', 'repetition'])),
  drift: listOf(z.object({ quote: z.string(), problem: z.string() })),
  typos: listOf(z.object({ quote: z.string(), fix: z.string() })),
  score: z.number(),
})
type Answer = z.infer<typeof output>

/** Each stands for its whole paragraph, which is what a rework replaces. */
function driftIn({ blocks }: CheckedText, { drift }: Answer) {
  const marked = new Set<string>()
  return keepQuoted(drift, ({ quote, problem }) => {
    const paragraph = locateEvidence(blocks, quote)?.block.text
    if (!paragraph) return null
    if (marked.has(paragraph)) return undefined
    marked.add(paragraph)
    return findingOf(blocks, { kind: 'drift', quote: paragraph, problem, fix: null })
  })
}

/** A correction that changes nothing, or nothing but a name, is passed over. */
async function typosIn({ session, context, blocks }: CheckedText, { typos }: Answer) {
  const known = await rosterAfter(session, context.work.id, context.position)
  return keepQuoted(typos, ({ quote, fix }): NewFinding | null | undefined => {
    const finding = findingOf(blocks, { kind: 'typo', quote, problem: '', fix })
    if (!finding) return null
    const changes = corrections(finding.quote, fix.trim(), namesIn(finding.quote, known))
    if (!fix.trim() || changes.length === 0) return undefined
    return {
      ...finding,
      fix: finding.fix && replacedIn(finding.quote, changes),
      message: finding.fix ? '' : `→ ${fix}`,
    }
  })
}

/** Proofreads the text, notes where it slips out of the book's voice, and scores how well it keeps it. */
export const style = defineReviewer({
  name: 'style',
  tier: 'light',
  output,
  outdatedBy: 'any edit',
  againWhenMemoryChanges: false,
  againOnAccept: false,
  weight: 'note',
  async read(checked, answer) {
    const [typos, remarks] = [await typosIn(checked, answer), readRemarks(checked, answer.findings)]
    const drift = driftIn(checked, answer)
    return {
      findings: [...typos.kept, ...remarks.findings, ...drift.kept],
      dropped: [typos, remarks, drift].flatMap(({ dropped }) => dropped),
      summary: { score: Math.round(upTo(100, answer.score)) },
    }
  },
})
