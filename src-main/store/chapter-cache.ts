import { sql, type SelectQueryBuilder } from 'kysely'
import type { Change } from '@shared/contract'
import { groupBy } from '@shared/group-by'
import { cachedPerWork } from './cache'
import type { Session } from './store'
import { noChapter } from './table-topics'

export { noChapter }

/** The condition that a row of one work is in one of these chapters. */
export const isInChapters = (chapterIds: readonly string[]) =>
  sql<boolean>`(chapter_id = ANY(${chapterIds}) ${chapterIds.includes(noChapter) ? sql`OR chapter_id IS NULL` : sql``})`

/**
 * Keeps the rows of a query over a whole work, by chapter, and reads again only the chapters that a change names.
 */
export function cachedByChapter<Tables, Table extends keyof Tables, Row extends { chapterId: string | null }>(
  topics: readonly Change['topic'][],
  query: (session: Session, workId: string) => SelectQueryBuilder<Tables, Table, Row>,
) {
  const grouped = (rows: readonly Row[]) => groupBy(rows, ({ chapterId }) => chapterId ?? noChapter)
  return cachedPerWork<ReadonlyMap<string, readonly Row[]>>(
    topics,
    async (session, workId) => grouped(await query(session, workId).execute()),
    async (session, workId, old, chapterIds) => {
      const changed = sql<Row>`SELECT * FROM ${query(session, workId)} whole WHERE ${isInChapters(chapterIds)}`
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
