import { recordRuling } from '../../ledger/decisions'
import { newId } from '../../store/ids'
import { inBatches, type Session, type Store } from '../../store/store'
import { orderOf } from '../../story/manuscript/order'
import { textsInMemory } from '../../story/manuscript/texts'
import type { ChapterProposal } from './proposals'
import { confirmUnder, recheckRisks } from './rulings'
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

export const isStaleIn = (texts: ReadonlyMap<string, string>, { chapterId, quote }: ChapterProposal): boolean =>
  !texts.get(chapterId)?.includes(quote ?? '')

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
      const rows = await recheckRisks(
        tx,
        chapterIds.flatMap((id) => byChapter.get(id) ?? []),
      )
      const chosen = rows.filter((row) => row.risk === 'low' && row.tick !== false && !isStaleIn(plains, row))
      if (chosen.length === 0) return { decisionId, count: 0 }

      const id = decisionId ?? (await recordRuling(tx, 'confirm', { workId, subjectId: newId('batch') }))
      await confirmUnder(tx, workId, chosen, id)
      return { decisionId: id, count: chosen.length }
    })
    decisionId = result.decisionId
    confirmed += result.count
    await progress?.((done += batch.length), all.length)
  }
  return confirmed
}
