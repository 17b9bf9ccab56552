import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { clientOf, type Client } from '@shared/contract'
import { found } from '@shared/errors'
import { openApp, type App } from '../../src-main/app'
import { platformOf } from '../../src-main/hosts/platform'
import { asTextFile, bibleFor, chapterTexts } from './books'

export interface BenchWork {
  workId: string
  /** Its last chapter. */
  chapterId: string
  chapters: number
}

/** A scratch library on the bundled Postgres. */
export class Bench {
  readonly call: Client = clientOf({ call: (method, input) => this.app.call(method, input) })
  #works: Promise<BenchWork[]> | undefined

  constructor(
    readonly folder: string,
    public app: App,
  ) {}

  /** Two works with full memory, of 300 and of 3,000 chapters (10 million characters), made on first use. */
  works(): Promise<BenchWork[]> {
    return (this.#works ??= Promise.all([300, 3000].map((chapters) => this.#makeWork(chapters))))
  }

  async importText(title: string, bytes: Buffer): Promise<string> {
    const { work } = await this.call('import.text', { fileName: `${title}.txt`, base64: bytes.toString('base64') })
    return found(work, 'work').id
  }

  /** Lets go of the library while another process uses it. */
  async lend<T>(use: () => Promise<T>): Promise<T> {
    await this.app.close()
    try {
      return await use()
    } finally {
      this.app = await openScratch(this.folder)
    }
  }

  async #makeWork(chapters: number): Promise<BenchWork> {
    const workId = await this.importText(`work-${chapters}`, asTextFile(chapterTexts(chapters)))
    await this.call('bible.import', { workId, file: bibleFor(chapters) })
    const last = (await this.call('chapters.list', { workId })).at(-1)
    return { workId, chapterId: found(last, 'chapter').id, chapters }
  }
}

const openScratch = (folder: string) => openApp({ ...platformOf(resolve('out'), folder), databaseUrl: undefined })

export async function openBench(): Promise<Bench> {
  const folder = await mkdtemp(join(tmpdir(), 'fubi-bench-'))
  return new Bench(folder, await openScratch(folder))
}

export async function closeBench({ app, folder }: Bench): Promise<void> {
  await app.close()
  await rm(folder, { recursive: true })
}
