import { sql } from 'kysely'
import type { HandlersOf } from '@shared/contract'
import { FubiError } from '@shared/errors'
import { orderOf } from '../../story/manuscript/order'
import { workOf } from '../../story/manuscript/works'
import type { Services } from '../services'
import type { BookChapter } from './write/book'

export function exportHandlers(services: Services): HandlersOf<'export'> {
  const { store, offThread } = services
  return {
    async 'export.file'({ workId, format, perChapter, from = 1, to = Infinity }) {
      const { title, language, chapterUnit } = await workOf(store, workId)
      const { chapters: all } = await orderOf(store, workId)
      const inRange = all.slice(from - 1, to)
      const wanted = inRange.slice(0, inRange.findLastIndex(({ status }) => status !== 'planned') + 1)
      if (wanted.length === 0) throw new FubiError('chapter_empty', 'There is no text to export in that range.')

      return services.jobs.run({ kind: 'export', label: title }, async ({ signal }) => {
        const rows = await store.db
          .selectFrom('chapterTexts')
          .select([
            'chapterId',
            (format === 'txt' ? sql<string>`coalesce(noted, plain)` : sql<string>`doc::text`).as('body'),
          ])
          .where((eb) => eb('chapterId', '=', eb.fn.any(eb.val(wanted.map(({ id }) => id)))))
          .execute()
        const bodies = new Map(rows.map(({ chapterId, body }) => [chapterId, body]))
        const volumeIds = [...new Set(all.flatMap(({ volumeId }) => volumeId ?? []))]
        const chapters = wanted.map(({ id, kind, number, title, volume, volumeId }, at): BookChapter => {
          const opens = volume && volumeId && volumeId !== wanted[at - 1]?.volumeId
          const opensVolume = opens ? { number: volumeIds.indexOf(volumeId) + 1, title: volume } : null
          return { kind, number, title, opensVolume, body: bodies.get(id) ?? '' }
        })
        const book = { id: workId, title, language, chapterUnit, chapters }
        return { ...(await offThread('writeBook', { book, format, perChapter }, signal)), chapters: chapters.length }
      })
    },
  }
}
