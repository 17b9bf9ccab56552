import { sql } from 'kysely'
import type { HandlersOf } from '@shared/contract'
import type { OriginLengths } from '@shared/contract/origins'
import type { OriginShare } from '@shared/prose/document'
import { cachedByChapter } from '../../store/cache'
import type { Store } from '../../store/store'
import { orderOf } from '../../story/manuscript/order'
import { workOf } from '../../story/manuscript/works'

const noLengths = (): OriginLengths => ({ typed: 0, pasted: 0, imported: 0, generated: 0 })

function added(lengths: OriginLengths, shares: readonly OriginShare[]): OriginLengths {
  for (const { origin, length } of shares) lengths[origin] += length
  return lengths
}

const originsOf = cachedByChapter(['text'], ({ db }, workId) =>
  db
    .selectFrom('chapterTexts')
    .select(['chapterId', 'shares'])
    .select(
      sql<(string | null)[]>`ARRAY(
        SELECT jsonb_array_elements_text((
          SELECT coalesce(steering -> 'earlierModels', '[]') || jsonb_build_array(model)
          FROM candidates WHERE id = share ->> 'candidateId'))
        FROM json_array_elements(shares) share)`.as('models'),
    )
    .where('workId', '=', workId),
)

export function originHandlers(store: Store): HandlersOf<'origins'> {
  return {
    async 'origins.report'({ workId, chapterId }) {
      await workOf(store, workId)
      const [order, origins] = [await orderOf(store, workId), await originsOf(store, workId)]
      const total = noLengths()
      const chapters = (chapterId ? [order.get(chapterId)] : order.chapters).flatMap(({ id, position }) => {
        const { shares = [], models: all = [] } = origins.get(id)?.[0] ?? {}
        const models = [...new Set(all)].filter((model) => model !== null)
        added(total, shares)
        return shares.length > 0 ? { chapterId: id, position, lengths: added(noLengths(), shares), models } : []
      })
      return { total, chapters }
    },
  }
}
