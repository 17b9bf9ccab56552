import type { z } from 'zod'
import type { Finding } from '@shared/contract/review'
import { chapterHeading } from '@shared/prose/headings'
import { locateEvidence, sameQuote } from '@shared/prose/quotes'
import type { continuity, paceChecker, styleAuditor } from '../../agents/built-in'
import { orderOf, type ChapterOrder } from '../../story/manuscript/order'
import type { Context } from '../context/assemble'
import type { NewFinding } from './findings'
import { sift, type Grounds, type Reading } from './reading'

interface Remark {
  kind: string
  quote: string
  problem: string
  fix: string | null
}

function findingOf({ blocks }: Grounds, { kind, quote, problem, fix }: Remark): NewFinding | null {
  const passage = locateEvidence(blocks, quote)
  if (!passage) return null
  const usableFix = passage.replaceable && fix !== passage.text && !fix?.includes('\n') ? fix : null
  return { kind, quote: passage.text, message: problem, fix: usableFix, against: null, blocking: false }
}

/** Finds a contradiction's other side in the memory that was sent. On a card, that leads on to the fact's own quote. */
function citation({ items, work }: Context, order: ChapterOrder, evidence: string): Finding['against'] {
  for (const { kind, label, text, card } of items) {
    const passage = kind !== 'beats' && kind !== 'note' && locateEvidence([{ id: kind, text }], evidence)
    if (!passage) continue
    const fact = card?.fields
      .flatMap(({ values }) => values)
      .find(({ text, quote }) => quote && sameQuote(text, evidence))
    const chapter = fact && order.at(fact.position)
    return fact?.quote && chapter
      ? { quote: fact.quote, source: chapterHeading(work, chapter) }
      : { quote: passage.text, source: label }
  }
  return null
}

/** A contradiction blocks only with evidence on both sides; with the draft's side alone it is a note. */
export async function readContinuity(grounds: Grounds, output: z.infer<typeof continuity.output>): Promise<Reading> {
  const order = await orderOf(grounds.session, grounds.context.work.id)
  const { kept, dropped } = sift(output.findings, (remark) => {
    const finding = findingOf(grounds, remark)
    const against = finding && citation(grounds.context, order, remark.evidence)
    return finding && { ...finding, against, blocking: against !== null }
  })
  return { findings: kept, dropped }
}

const within = (value: number, most: number): number => Math.min(most, Math.max(0, value))

export function readStyle(grounds: Grounds, { findings, score }: z.infer<typeof styleAuditor.output>): Reading {
  const { kept, dropped } = sift(findings, (remark) => findingOf(grounds, remark))
  return { findings: kept, dropped, summary: { score: Math.round(within(score, 100)) } }
}

export function readPace(grounds: Grounds, { findings, hook, tension }: z.infer<typeof paceChecker.output>): Reading {
  const { kept, dropped } = sift(findings, (remark) => findingOf(grounds, remark))
  return { findings: kept, dropped, summary: { hook, tension: tension.slice(0, 24).map((value) => within(value, 10)) } }
}
