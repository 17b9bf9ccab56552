import { sql, type SelectQueryBuilder } from 'kysely'
import type { Change } from '@shared/contract'
import { groupBy } from '@shared/group-by'
import { condensed } from './changes'
import type { Session, Store } from './store'
import { isInChapters, noChapter } from './table-topics'

// One process owns a library, so what it keeps in memory is right for as long as it has committed no change to it.
// Add a cache only where a method would take over 50 ms without it, at 3,000 chapters.

type Reader<T> = (session: Session, workId: string) => Promise<T>

interface Entry<T> {
  value: Promise<T>
  /** Changes committed since `value` began to load. */
  missed: Change[]
}

/** A transaction's own value, and how far down its list of changes that is up to date. */
interface Own<T> {
  value?: Promise<T>
  seen: number
}

/**
 * Keeps what `load` gives for each work until one of `topics` changes. With `patch`, changes that each name a chapter
 * bring the old value up to date instead. A transaction that has made such a change gets a value of its own,
 * which holds until it makes another.
 */
export function cachedPerWork<T>(
  topics: readonly Change['topic'][],
  load: Reader<T>,
  patch?: (session: Session, workId: string, old: T, chapterIds: string[], changes: Change[]) => Promise<T>,
): Reader<T> {
  const libraries = new WeakMap<Store, Map<string, Entry<T>>>()
  const concerns = (workId: string) => (change: Change) =>
    (change.workId ?? workId) === workId && topics.includes(change.topic)
  const owned = new WeakMap<Session['uncommitted'], Map<string, Own<T>>>()

  function entriesOf(store: Store): Map<string, Entry<T>> {
    const known = libraries.get(store)
    if (known) return known
    const entries = new Map<string, Entry<T>>()
    store.subscribe((event) => {
      if (event.type !== 'changed') return
      for (const [workId, entry] of entries) entry.missed.push(...event.changes.filter(concerns(workId)))
    })
    libraries.set(store, entries)
    return entries
  }

  async function refresh(session: Session, workId: string, old: Promise<T> | undefined, changes: Change[]): Promise<T> {
    const few = condensed(changes)
    const chapterIds = few.flatMap(({ chapterId }) => chapterId ?? [])
    if (!old || !patch || chapterIds.length < few.length) return load(session, workId)
    return patch(session, workId, await old, [...new Set(chapterIds)], few)
  }

  /** Undefined while the transaction has changed none of `topics`. */
  function ownValue(session: Session, workId: string, shared: Entry<T> | undefined): Promise<T> | undefined {
    const { uncommitted } = session
    if (uncommitted.length === 0) return undefined
    const byWork = owned.get(uncommitted) ?? new Map<string, Own<T>>()
    const own = byWork.get(workId) ?? { seen: 0 }
    owned.set(uncommitted, byWork.set(workId, own))
    const news = uncommitted.slice(own.seen).filter(concerns(workId))
    own.seen = uncommitted.length
    if (news.length === 0) return own.value
    return (own.value = own.value
      ? refresh(session, workId, own.value, news)
      : refresh(session, workId, shared?.value, [...(shared?.missed ?? []), ...news]))
  }

  return (session, workId) => {
    const entries = entriesOf(session.store)
    const entry = entries.get(workId)
    const own = ownValue(session, workId, entry)
    if (own) return own
    if (entry?.missed.length === 0) return entry.value

    const fresh = { value: refresh(session, workId, entry?.value, entry?.missed ?? []), missed: [] }
    entries.set(workId, fresh)
    fresh.value.catch(() => entries.delete(workId))
    return fresh.value
  }
}

/**
 * `cachedPerWork` for the rows of a query, by chapter. It reads again only the chapters that a change names. The query
 * must put each chapter's rows in an order.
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
      const all = new Map(old)
      for (const id of chapterIds) all.delete(id)
      for (const [id, rows] of grouped((await changed.execute(session.db)).rows)) all.set(id, rows)
      return all
    },
  )
}

/**
 * `cachedPerWork` for what is too large to load whole. A key is loaded when it is first asked for, and forgotten when
 * a change names it: as its `key`, or with none as its chapter. With `patcher`, it is brought up to date instead, from
 * the chapters that have changed. The map that it gives may hold other keys too.
 */
export function cachedByKey<T>(
  topics: readonly Change['topic'][],
  load: (session: Session, workId: string, keys: string[]) => Promise<Iterable<[string, T]>>,
  patcher?: (session: Session, workId: string, chapterIds: string[]) => Promise<(old: T, key: string) => T>,
): (session: Session, workId: string, keys: readonly string[]) => Promise<ReadonlyMap<string, T>> {
  const loadedSoFar = cachedPerWork(
    topics,
    () => Promise.resolve(new Map<string, T>()),
    async (session, workId, old, chapterIds, changes) => {
      const [kept, patch] = [new Map(old), await patcher?.(session, workId, chapterIds)]
      for (const key of new Set(changes.map(({ key, chapterId = '' }) => key ?? chapterId))) {
        const value = kept.get(key)
        if (patch && value) kept.set(key, patch(value, key))
        else kept.delete(key)
      }
      return kept
    },
  )
  return async (session, workId, keys) => {
    const loaded = await loadedSoFar(session, workId)
    const missing = keys.filter((key) => !loaded.has(key))
    if (missing.length > 0) for (const [key, value] of await load(session, workId, missing)) loaded.set(key, value)
    return loaded
  }
}
