import { sql, type SelectQueryBuilder } from 'kysely'
import type { Change } from '@shared/contract'
import { groupBy } from '@shared/group-by'
import { cachedPerWork } from './cache'
import type { Session } from './store'

/**
 * Keeps the rows of a query over a whole work, by chapter, and reads again only the chapters that a change names.
 * Rows of no chapter are under the empty key.
 */
export function cachedByChapter<Tables, Table extends keyof Tables, Row extends { chapterId: string | null }>(
  topics: readonly Change['topic'][],
  query: (session: Session, workId: string) => SelectQueryBuilder<Tables, Table, Row>,
) {
  const grouped = (rows: readonly Row[]) => groupBy(rows, ({ chapterId }) => chapterId ?? '')
  return cachedPerWork<ReadonlyMap<string, readonly Row[]>>(
    topics,
    async (session, workId) => grouped(await query(session, workId).execute()),
    async (session, workId, old, chapterIds) => {
      const changed = sql<Row>`SELECT * FROM ${query(session, workId)} whole WHERE chapter_id = ANY(${chapterIds})`
      const fresh = grouped((await changed.execute(session.db)).rows)
      const all = new Map(old)
      for (const id of chapterIds) {
        const rows = fresh.get(id)
        if (rows) all.set(id, rows)
        else all.delete(id)
      }
      return all
    },
  )
}
