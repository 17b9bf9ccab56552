import { groupBy } from '@shared/group-by'
import { recordRuling } from '../../ledger/decisions'
import { newId } from '../../store/ids'
import { inBatches, type Session, type Store, type Tx } from '../../store/store'
import { orderOf } from '../../story/manuscript/order'
import { textsInMemory } from '../../story/manuscript/texts'
import type { ProposalRow } from './proposals'
import { rememberChapters } from './writer'
import { checkConflicts } from './conflicts'
import { waitingOf } from './waiting'

/** Chapters by position, both ends included. */
export interface Range {
  workId: string
  from?: number
  to?: number
}

/** Each batch is a transaction, and the author's saves take their turns between them. */
const chaptersPerBatch = 25

/** The ids of the chapters in a range that have waiting proposals, in book order. */
export async function chaptersWaiting(session: Session, { workId, from = 1, to = Infinity }: Range): Promise<string[]> {
  const { byChapter } = await waitingOf(session, workId)
  if (byChapter.size === 0) return []
  return (await orderOf(session, workId)).chapters
    .slice(from - 1, to)
    .flatMap(({ id }) => (byChapter.has(id) ? id : []))
}

export const isStaleIn = (texts: ReadonlyMap<string, string>, { chapterId, quote }: ProposalRow): boolean =>
  !texts.get(chapterId)?.includes(quote ?? '')

/** Weighs waiting proposals against memory again, and stores each risk that has changed. */
export async function reweigh(tx: Tx, rows: readonly ProposalRow[]): Promise<ProposalRow[]> {
  const weighed = await checkConflicts(tx, rows)
  const changed = weighed.filter(({ risk }, at) => risk !== rows[at]?.risk)
  for (const { id, risk, change, chapterId } of changed) {
    await tx.db
      .updateTable('proposals')
      .set({ risk, change: JSON.stringify(change) })
      .where('id', '=', id)
      .execute()
    tx.changed('review', chapterId)
  }
  return weighed
}

/** Writes waiting proposals of any chapters into memory, in book order. */
export async function rememberAll(tx: Tx, workId: string, rows: readonly ProposalRow[], decisionId: string) {
  const [order, own] = [await orderOf(tx, workId), groupBy(rows, ({ chapterId }) => chapterId)]
  const texts = await tx.db
    .selectFrom('chapterTexts')
    .selectAll()
    .where('chapterId', 'in', [...own.keys()])
    .execute()
  const chapters = texts
    .sort((a, b) => order.positionOf(a.chapterId) - order.positionOf(b.chapterId))
    .map((text) => ({ text, proposals: own.get(text.chapterId) ?? [] }))
  await rememberChapters(tx, workId, chapters, decisionId)
}

/** One decision confirms every low-risk proposal in a range whose quote still stands. Returns how many. */
export async function confirmLowRisk(
  store: Store,
  range: Range,
  progress?: (done: number, total: number) => Promise<void>,
): Promise<number> {
  const { workId } = range
  const all = await chaptersWaiting(store, range)
  let decisionId: string | undefined
  let [done, confirmed] = [0, 0]
  for (const batch of inBatches(all, chaptersPerBatch)) {
    const result = await store.write(workId, async (tx) => {
      const [{ byChapter }, order] = [await waitingOf(tx, workId), await orderOf(tx, workId)]
      const chapterIds = batch.filter((id) => order.has(id))
      const plains = await textsInMemory(tx, workId, chapterIds)
      const rows = await reweigh(
        tx,
        chapterIds.flatMap((id) => byChapter.get(id) ?? []),
      )
      const chosen = rows.filter((row) => row.risk === 'low' && row.tick !== false && !isStaleIn(plains, row))
      if (chosen.length === 0) return { decisionId, count: 0 }

      const id = decisionId ?? (await recordRuling(tx, 'confirm', { workId, subjectId: newId('batch') }))
      await rememberAll(tx, workId, chosen, id)
      return { decisionId: id, count: chosen.length }
    })
    decisionId = result.decisionId
    confirmed += result.count
    await progress?.((done += batch.length), all.length)
  }
  return confirmed
}
