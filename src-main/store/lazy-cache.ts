import type { Change } from '@shared/contract'
import { cachedPerWork } from './cache'
import type { Session } from './store'

/**
 * Like `cachedPerWork`, for what is too large to load whole: each key is loaded when it is first asked for. A change
 * in some chapters forgets only the keys that `keysIn` names for them, or with `mender` brings them up to
 * date. A deleted row cannot lead `keysIn` to its key, so its change gives that as `rowId`. `load` must give a value for
 * every key.
 */
export function cachedByKey<T>(
  topics: readonly Change['topic'][],
  load: (session: Session, workId: string, keys: string[]) => Promise<Iterable<[string, T]>>,
  keysIn: (session: Session, chapterIds: string[], workId: string) => Promise<string[]> | string[],
  mender?: (session: Session, chapterIds: string[], workId: string) => Promise<(old: T, key: string) => T>,
): (session: Session, workId: string, keys: readonly string[]) => Promise<ReadonlyMap<string, T>> {
  const rowIdsOf = (changes: readonly Change[]) => changes.flatMap(({ key }) => key ?? [])
  const entriesOf = cachedPerWork(
    topics,
    () => Promise.resolve(new Map<string, T>()),
    async (session, workId, old, chapterIds, changes) => {
      const kept = new Map(old)
      const keys = [...(await keysIn(session, chapterIds, workId)), ...rowIdsOf(changes)]
      const touched = [...new Set(keys)].filter((key) => kept.has(key))
      const mend = touched.length > 0 ? await mender?.(session, chapterIds, workId) : undefined
      for (const key of touched) {
        if (mend) kept.set(key, mend(kept.get(key) as T, key))
        else kept.delete(key)
      }
      return kept
    },
  )
  return async (session, workId, keys) => {
    const entries = await entriesOf(session, workId)
    const missing = keys.filter((key) => !entries.has(key))
    if (missing.length === 0) return entries
    // A transaction's own copy ends with it, so what it has not touched goes into the lasting one too.
    const own = session.uncommitted.filter(({ topic }) => topics.includes(topic))
    const chapterIds = own.flatMap(({ chapterId }) => chapterId ?? [])
    const shared = own.length > 0 && chapterIds.length === own.length
    const lasting = shared
      ? await entriesOf({ store: session.store, db: session.db, uncommitted: [] }, workId)
      : undefined
    const touched = new Set(shared ? [...(await keysIn(session, chapterIds, workId)), ...rowIdsOf(own)] : [])
    for (const [key, value] of await load(session, workId, missing)) {
      entries.set(key, value)
      if (!touched.has(key)) lasting?.set(key, value)
    }
    return entries
  }
}
