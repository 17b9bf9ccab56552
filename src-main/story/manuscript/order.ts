import type { NotNull } from 'kysely'
import type { ListedChapter } from '@shared/contract/chapters'
import type { Point } from '@shared/contract/threads'
import { found } from '@shared/errors'
import { cachedPerWork } from '../../store/cache'

export type OrderedChapter = Omit<ListedChapter, 'length'> & { sortKey: string }

/** Gives each chapter the position and number that its place in the list implies. */
export function numbered<Chapter extends Pick<ListedChapter, 'kind'>>(chapters: readonly Chapter[]) {
  let count = 0
  return chapters.map((chapter, at) => ({
    ...chapter,
    position: at + 1,
    number: chapter.kind === 'regular' ? ++count : null,
  }))
}

/** A work's chapters in reading order. Position 0 is "the start", before any chapter. */
export class ChapterOrder {
  readonly #byId: Map<string, OrderedChapter>

  constructor(readonly chapters: readonly OrderedChapter[]) {
    this.#byId = new Map(chapters.map((chapter) => [chapter.id, chapter]))
  }

  get(chapterId: string): OrderedChapter {
    return found(this.#byId.get(chapterId), 'chapter')
  }

  at(position: number): OrderedChapter | undefined {
    return this.chapters[position - 1]
  }

  /** Whether a stamp is in the book, and not in its trash. */
  has(chapterId: string | null): boolean {
    return chapterId === null || this.#byId.has(chapterId)
  }

  /** The position that a stamp stands for. The story never reaches a chapter in the trash. */
  positionOf(chapterId: string | null): number {
    return chapterId === null ? 0 : (this.#byId.get(chapterId)?.position ?? Number.MAX_SAFE_INTEGER)
  }

  /** Past the last chapter, the book is taken to go on in regular chapters. */
  pointAt(position: number): Point {
    const chapter = this.at(position)
    if (chapter) return { position, number: chapter.number }
    const lastNumber = this.chapters.findLast(({ number }) => number !== null)?.number ?? 0
    return { position, number: lastNumber + position - this.chapters.length }
  }

  /** The position of the last chapter that has text. */
  get writtenTo(): number {
    return this.chapters.findLastIndex(({ status }) => status !== 'planned') + 1
  }
}

export const orderOf = cachedPerWork(['chapters'], async ({ db }, workId) => {
  const rows = await db
    .selectFrom('chapters as c')
    .leftJoin('volumes as v', 'v.id', 'c.volumeId')
    .select(['c.id', 'c.kind', 'c.title', 'c.status', 'c.sortKey', 'c.volumeId', 'v.title as volume'])
    .where('c.workId', '=', workId)
    .where('c.sortKey', 'is not', null)
    .orderBy('c.sortKey')
    .$narrowType<{ sortKey: NotNull }>()
    .execute()
  return new ChapterOrder(numbered(rows))
})
