import { memoryKinds } from '@shared/contract/memory-kinds'
import { cachedPerWork } from '../../store/cache'
import { isInChapters, noChapter } from '../../store/chapter-cache'
import type { Session } from '../../store/store'
import { standing, type MemoryKind, type MemoryRow, type Row } from './stamps'

function cacheOf(kind: MemoryKind) {
  return cachedPerWork<readonly MemoryRow[]>(
    [memoryKinds[kind].topic],
    (session, workId) => standing(session, workId, kind),
    async ({ db }, workId, old, _, changes) => {
      const changed = new Set(changes.map(({ chapterId = '', rowId }) => rowId ?? chapterId))
      // What stood in these chapters may have moved to another.
      const ids = old
        .filter(({ id, chapterId }) => changed.has(id) || changed.has(chapterId ?? noChapter))
        .map(({ id }) => id)
      const rows = await db
        .selectFrom(kind as 'memories')
        .selectAll()
        .where('workId', '=', workId)
        .where((eb) => eb.or([isInChapters([...changed]), eb('id', '=', eb.fn.any(eb.val([...changed, ...ids])))]))
        .where('retractedAt', 'is', null)
        .execute()
      if (ids.length + rows.length === 0) return old
      const outdated = new Set([...ids, ...rows.map(({ id }) => id)])
      return [...old.filter(({ id }) => !outdated.has(id)), ...rows].sort((a, b) => a.seq - b.seq)
    },
  )
}

const caches: Partial<Record<MemoryKind, ReturnType<typeof cacheOf>>> = {}

/**
 * Like `standing`, from a copy in memory, of which a change reads only its own chapters again. The list keeps its
 * identity while those have none of its kind.
 */
export const keptStanding = <Kind extends MemoryKind>(session: Session, workId: string, kind: Kind) =>
  (caches[kind] ??= cacheOf(kind))(session, workId) as Promise<readonly Row<Kind>[]>
