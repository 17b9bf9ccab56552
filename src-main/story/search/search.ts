import type { Handlers } from '@shared/contract'
import type { Hit } from '@shared/contract/search'
import { Finder } from '@shared/prose/finder'

import type { Session, Store } from '../../store/store'
import type { Entry } from '../kinds/kind'
import { orderOf, type OrderedChapter } from '../manuscript/order'
import { bookText, notedTexts } from '../manuscript/texts'
import { workOf } from '../manuscript/works'
import { bibleSources, type EntrySource } from './entries'
import { outlineSources } from './outline-entries'

/** Each chapter's text with its author's notes, in reading order. */
export async function searchedTexts(
  session: Session,
  workId: string,
): Promise<{ chapter: OrderedChapter; text: string }[]> {
  await workOf(session, workId)
  const noted = await notedTexts(session, workId)
  return (await bookText(session, workId)).map(({ chapter, plain }) => ({
    chapter,
    text: noted.get(chapter.id) ?? plain,
  }))
}

/** The chapters that hold a match, in reading order. */
export async function chaptersWith(
  session: Session,
  workId: string,
  finder: Finder,
): Promise<{ chapter: OrderedChapter; text: string; count: number }[]> {
  return (await searchedTexts(session, workId)).flatMap(({ chapter, text }) => {
    const count = finder.count(text)
    return count > 0 ? { chapter, text, count } : []
  })
}

const searchable = { ...bibleSources, ...outlineSources }

export interface FoundEntry {
  key: string
  source: EntrySource
  entry: Entry
  position: number
}

/** The entries in which `test` finds some words: those of the bible and the outline outside the trash, or all that `sources` give. */
export async function entriesWith(
  session: Session,
  workId: string,
  test: (text: string) => boolean,
  sources?: Record<string, EntrySource>,
): Promise<FoundEntry[]> {
  const order = await orderOf(session, workId)
  const found: FoundEntry[][] = []
  for (const [name, source] of Object.entries(sources ?? searchable)) {
    const entries = (await source.read(session, workId, test))
      .filter(({ text, chapterId = null }) => test(text) && (sources !== undefined || order.has(chapterId)))
      .map((entry) => {
        return {
          key: `${name} ${entry.id} ${entry.part}`,
          source,
          entry,
          position: order.positionOf(entry.chapterId ?? null),
        }
      })
    found.push(entries.sort((a, b) => a.position - b.position))
  }
  return found.flat()
}

const sum = (counts: readonly { count: number }[]): number => counts.reduce((total, { count }) => total + count, 0)
const excerptsShown = 3

export function searchHandlers(store: Store): Pick<Handlers, 'search.text' | 'search.entries' | 'search.preview'> {
  return {
    async 'search.text'({ workId, limit, ...query }) {
      const finder = new Finder(query)
      const chapters = await chaptersWith(store, workId, finder)
      const hits: Hit[] = []
      for (const { chapter, text } of chapters) {
        if (hits.length === limit) break
        for (const [nth, at] of finder.find(text, limit - hits.length).entries())
          hits.push({ position: chapter.position, nth, ...finder.excerpt(text, at) })
      }
      return { total: sum(chapters), chapters: chapters.length, hits }
    },

    async 'search.entries'({ workId, limit, ...query }) {
      const finder = new Finder(query)
      const found = await entriesWith(store, workId, (text) => finder.count(text) > 0)
      const counted = found.map((each) => ({ each, count: finder.count(each.entry.text) }))
      const hits = counted.slice(0, limit).map(({ each: { key, source, entry, position }, count }) => {
        const { label, text, entityId = null, locked = false } = entry
        const excerpt = finder.excerpt(text, finder.find(text, 1)[0] ?? 0)
        return { key, kind: source.kind, label, count, entityId, position, locked, ...excerpt }
      })
      return { total: sum(counted), entries: found.length, hits }
    },

    async 'search.preview'({ workId, ...query }) {
      const finder = new Finder(query)
      return (await chaptersWith(store, workId, finder)).map(({ chapter: { id, position, status }, text, count }) => ({
        chapterId: id,
        position,
        count,
        locked: status === 'published',
        excerpts: finder.find(text, excerptsShown).map((at) => finder.excerpt(text, at)),
      }))
    },
  }
}
