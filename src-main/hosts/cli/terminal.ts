import { clientOf, type Bridge, type Client } from '@shared/contract'
import type { ListedChapter } from '@shared/contract/chapters'
import { FubiError, misuse } from '@shared/errors'

/** What a command prints: `json` under --json, `text` otherwise. With `problem` it exits non-zero all the same. */
export interface Result {
  json: unknown
  text: string
  problem?: string
}

/** What a command works with. */
export class Terminal {
  readonly call: Client

  constructor(
    readonly app: Bridge,
    /** Writes to standard error. */
    readonly progress: (text: string) => void,
  ) {
    this.call = clientOf(app)
  }

  /** The id of the work with this id or this title. */
  async work(name: string): Promise<string> {
    const works = await this.call('works.list', {})
    const matches = works.filter(({ id, title, trashed }) => id === name || (title === name && !trashed))
    if (matches.length > 1) {
      throw misuse(`${matches.length} works are titled "${name}". Use an id from \`fubi works\`.`)
    }
    if (!matches[0]) throw new FubiError('not_found', `There is no work "${name}". See \`fubi works\`.`)
    return matches[0].id
  }

  /** The chapter at a position; undefined for one past the end, which means the next chapter. */
  async chapterOrNext(workId: string, position: number): Promise<ListedChapter | undefined> {
    const chapters = await this.call('chapters.list', { workId })
    if (position <= chapters.length + 1) return chapters[position - 1]
    throw new FubiError('not_found', `There is no position ${position}: the book ends at ${chapters.length}.`)
  }

  async chapter(workId: string, position: number): Promise<ListedChapter> {
    const chapter = await this.chapterOrNext(workId, position)
    if (chapter) return chapter
    throw new FubiError('not_found', `There is no position ${position}: the book ends at ${position - 1}.`)
  }
}

/** Rows of tab-separated cells, or `empty` if there are none. */
export function table(rows: (string | number | null)[][], empty: string): string {
  return rows.map((cells) => cells.map((cell) => cell ?? '').join('\t')).join('\n') || empty
}
