import type { Change } from '@shared/contract'
import { condensed } from './changes'
import type { Session, Store } from './store'

// One process owns a library, so what it keeps in memory is right for as long as it has committed no change to it.

type Reader<T> = (session: Session, workId: string) => Promise<T>

const wholeLibrary = ''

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
    (workId === wholeLibrary || (change.workId ?? workId) === workId) && topics.includes(change.topic)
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

/** Like `cachedPerWork`, for what belongs to no work. */
export function cachedForLibrary<T>(topics: readonly Change['topic'][], load: (session: Session) => Promise<T>) {
  const read = cachedPerWork(topics, load)
  return (session: Session): Promise<T> => read(session, wholeLibrary)
}
