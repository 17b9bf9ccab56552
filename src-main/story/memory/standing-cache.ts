import { memoryKinds } from '@shared/contract/memory-kinds'
import { cachedPerWork } from '../../store/cache'
import type { Session } from '../../store/store'
import { standing, type MemoryKind, type MemoryRow, type Row } from './stamps'

function cacheOf(kind: MemoryKind) {
  return cachedPerWork<readonly MemoryRow[]>(
    [memoryKinds[kind].topic],
    (session, workId) => standing(session, workId, kind),
    async ({ db }, _, old, __, changes) => {
      const ids = new Set(changes.flatMap(({ key }) => key ?? []))
      const rows = await db
        .selectFrom(kind as 'memories')
        .selectAll()
        .where((eb) => eb('id', '=', eb.fn.any(eb.val([...ids]))))
        .where('retractedAt', 'is', null)
        .execute()
      const kept = old.filter(({ id }) => !ids.has(id))
      return kept.length === old.length && rows.length === 0 ? old : [...kept, ...rows].sort((a, b) => a.seq - b.seq)
    },
  )
}

const caches: Partial<Record<MemoryKind, ReturnType<typeof cacheOf>>> = {}

/**
 * Like `standing`, from a copy in memory, of which a change reads only its own rows again. The list keeps its
 * identity while none of them is of its kind.
 */
export const keptStanding = <Kind extends MemoryKind>(session: Session, workId: string, kind: Kind) =>
  (caches[kind] ??= cacheOf(kind))(session, workId) as Promise<readonly Row<Kind>[]>
