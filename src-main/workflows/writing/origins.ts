import type { HandlersOf } from '@shared/contract'
import type { OriginLengths } from '@shared/contract/origins'
import type { OriginShare } from '@shared/prose/document'
import type { Store } from '../../store/store'
import { orderOf } from '../../story/manuscript/order'
import { workOf } from '../../story/manuscript/works'

function lengthsOf(shares: readonly OriginShare[]): OriginLengths {
  const lengths = { typed: 0, pasted: 0, imported: 0, generated: 0 }
  for (const { origin, length } of shares) lengths[origin] += length
  return lengths
}

export function originHandlers(store: Store): HandlersOf<'origins'> {
  const { db } = store
  return {
    async 'origins.report'({ workId, chapterId }) {
      await workOf(store, workId)
      const order = await orderOf(store, workId)
      const all = db.selectFrom('chapterTexts').select(['chapterId', 'shares']).where('workId', '=', workId)
      const rows = (await (chapterId ? all.where('chapterId', '=', order.get(chapterId).id) : all).execute()).filter(
        (row) => order.has(row.chapterId) && row.shares.length > 0,
      )
      const shares = rows.flatMap((row) => row.shares)
      const candidates = await db
        .selectFrom('candidates')
        .select(['id', 'model'])
        .where((eb) => eb('id', '=', eb.fn.any(eb.val(shares.flatMap(({ candidateId }) => candidateId ?? [])))))
        .execute()
      const models = new Map(candidates.map(({ id, model }) => [id, model]))
      const chapters = rows.map((row) => ({
        chapterId: row.chapterId,
        position: order.positionOf(row.chapterId),
        lengths: lengthsOf(row.shares),
        models: [...new Set(row.shares.flatMap(({ candidateId }) => models.get(candidateId ?? '') ?? []))],
      }))
      return { total: lengthsOf(shares), chapters: chapters.sort((a, b) => a.position - b.position) }
    },
  }
}
