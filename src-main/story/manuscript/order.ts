import { isDeepStrictEqual } from 'node:util'
import type { NotNull } from 'kysely'
import type { ListedChapter } from '@shared/contract/chapters'
import type { Point } from '@shared/contract/threads'
import { found } from '@shared/errors'
import { cachedPerWork } from '../../store/cache'
import { derived } from '../../store/derived'
import type { Session } from '../../store/store'

export type OrderedChapter = Omit<ListedChapter, 'length'> & { sortKey: string }

/** Gives each chapter the position and number that its place in the list implies. */
export function numbered<Chapter extends Pick<ListedChapter, 'kind'> & Partial<Point>>(
  chapters: readonly Chapter[],
): (Chapter & Point)[] {
  let count = 0
  return chapters.map((chapter, at) => {
    const [position, number] = [at + 1, chapter.kind === 'regular' ? ++count : null]
    if (chapter.position === position && chapter.number === number) return chapter as Chapter & Point
    // A spread that adds keys is several times slower.
    return Object.assign({}, chapter, { position, number })
  })
}

/** The part of a list, latest first, that comes before `position`. */
export function before(latestFirst: readonly OrderedChapter[], position: number): OrderedChapter[] {
  const start = latestFirst.findIndex((chapter) => chapter.position < position)
  return start < 0 ? [] : latestFirst.slice(start)
}

/** A work's chapters in reading order. Position 0 is "the start", before any chapter. */
export class ChapterOrder {
  readonly #byId: Map<string, OrderedChapter>
  #written?: OrderedChapter[]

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

  /** Null for a chapter that is not in the book. */
  maybePosition(chapterId: string | null): number | null {
    return (chapterId && this.#byId.get(chapterId)?.position) || null
  }

  /** Past the last chapter, the book is taken to go on in regular chapters. */
  pointAt(position: number): Point {
    const chapter = this.at(position)
    if (chapter) return { position, number: chapter.number }
    const lastNumber = this.chapters.findLast(({ number }) => number !== null)?.number ?? 0
    return { position, number: lastNumber + position - this.chapters.length }
  }

  /** The chapters of the story that have text, the latest first. */
  get written(): readonly OrderedChapter[] {
    this.#written ??= this.chapters.filter(({ kind, status }) => kind !== 'front' && status !== 'planned').reverse()
    return this.#written
  }

  /** The position of the last chapter that has text. */
  get writtenTo(): number {
    return this.chapters.findLastIndex(({ status }) => status !== 'planned') + 1
  }
}

/** The chapters of the story that have text and come before `position`, the latest first. */
export const idsBefore = derived((order: ChapterOrder, position: number) =>
  before(order.written, position).map(({ id }) => id),
)

function placedRows({ db }: Session, workId: string) {
  return db
    .selectFrom('chapters as c')
    .leftJoin('volumes as v', 'v.id', 'c.volumeId')
    .select(['c.id', 'c.kind', 'c.title', 'c.status', 'c.sortKey', 'c.volumeId', 'v.title as volume'])
    .where('c.workId', '=', workId)
    .where('c.sortKey', 'is not', null)
    .orderBy('c.sortKey')
    .$narrowType<{ sortKey: NotNull }>()
}

export const orderOf = cachedPerWork(
  ['chapters'],
  async (session, workId) => new ChapterOrder(numbered(await placedRows(session, workId).execute())),
  async (session, workId, old, chapterIds) => {
    const changed = await placedRows(session, workId).where('c.id', 'in', chapterIds).execute()
    const asItWas = (row: (typeof changed)[number]) =>
      old.has(row.id) && isDeepStrictEqual({ ...old.get(row.id), ...row }, old.get(row.id))
    if (changed.length === chapterIds.length && changed.every(asItWas)) return old
    const ids = new Set(chapterIds)
    const rows = [...old.chapters.filter(({ id }) => !ids.has(id)), ...changed]
    return new ChapterOrder(numbered(rows.sort((a, b) => (a.sortKey < b.sortKey ? -1 : 1))))
  },
)
