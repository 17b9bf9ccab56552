import { blocksOf, type Block } from '@shared/prose/document'
import { groupBy } from '@shared/group-by'
import type { Tx } from '../../store/store'
import type { Stamped } from '../../story/kinds/proposed'
import { orderOf } from '../../story/manuscript/order'
import { proofOf, rewordedProof } from '../../story/memory/evidence'
import { addRule } from '../../story/rules/rules'
import { dueOf, placeOf } from './batches'
import { isFromChapter, suggesting, type ChapterProposal, type ProposalRow } from './proposals'
import { writeEntries } from './write-entries'
import { writeChanges } from './write-memory'
import { writePlan } from './write-plans'

/** A proposal whose quote was reworded while it waited enters memory flagged for a look. */
function proofFor({ quote, originalQuote, readHash }: ChapterProposal, blocks: readonly Block[]) {
  if (quote === null) return undefined
  const proof = proofOf(blocks, quote)
  return originalQuote ? rewordedProof(proof, originalQuote, readHash ?? '') : proof
}

/** In book order, each stamped with its chapter and its quote. One whose quote is not in its text fails them all. */
async function stampedByChapter(tx: Tx, workId: string, rows: readonly ChapterProposal[]): Promise<Stamped[]> {
  if (rows.length === 0) return []
  const [order, own] = [await orderOf(tx, workId), groupBy(rows, ({ chapterId }) => chapterId)]
  const texts = await tx.db
    .selectFrom('chapterTexts')
    .select(['chapterId', 'doc', 'plain'])
    .where('chapterId', 'in', [...own.keys()])
    .execute()
  return texts
    .sort((a, b) => order.positionOf(a.chapterId) - order.positionOf(b.chapterId))
    .flatMap(({ chapterId, doc, plain }) => {
      const [blocks, { position }] = [blocksOf(doc), order.get(chapterId)]
      return (own.get(chapterId) ?? []).map((row): Stamped => ({
        ...{ change: row.change, plain, position, inBulk: row.candidateId === null },
        stamp: { chapterId, source: 'proposal', decisionId: row.decisionId, ...proofFor(row, blocks) },
      }))
    })
}

/** Carries out proposals that have been confirmed, each under the decision that its row names. */
export async function writeProposals(tx: Tx, workId: string, rows: readonly ProposalRow[]): Promise<void> {
  await writeChanges(tx, workId, await stampedByChapter(tx, workId, rows.filter(isFromChapter)))
  await writeEntries(tx, workId, suggesting('entity', rows))
  for (const row of suggesting('plan', rows)) await writePlan(tx, row)

  // The plans may have made the chapters that plant the threads.
  const order = await orderOf(tx, workId)
  const end = order.chapters.length
  for (const row of suggesting('thread', rows)) {
    const { position } = placeOf(order, row)
    const chapterId = order.at(Math.min(position, end))?.id ?? null
    const stamp = { chapterId, source: 'author' as const, decisionId: row.decisionId }
    await writeChanges(tx, workId, [
      { change: row.change, stamp, position: end, due: dueOf(row, position) ?? undefined },
    ])
  }
  for (const { change, chapterId: drawnFrom } of suggesting('rule', rows)) {
    const chapterId = drawnFrom && !order.has(drawnFrom) ? order.written[0]?.id : drawnFrom
    await addRule(tx, workId, { text: change.text, source: 'proposal', chapterId })
  }
}
