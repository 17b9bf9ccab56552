import { mkdir, readdir, readFile, rename, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { contract, type Args, type Handlers, type Output } from '@shared/contract'
import { FubiError, toFailure, type ErrorCode } from '@shared/errors'
import { writeDurably } from '../../store/durable-file'
import { hashOf, newId } from '../../store/ids'
import type { Library } from '../../store/library'

type Save = Args<'chapters.save'>

/** A window that is still open has tried again by then, with its latest text. */
const windowsTurnMs = 15_000
/** A save that takes this long may be waiting on a dead line. */
const slowSaveMs = 200

const passing: ErrorCode[] = [
  'connection_lost',
  'disk_full',
  'library_in_use',
  'library_unavailable',
  'folder_read_only',
]

const isPassing = (error: unknown) => passing.includes(toFailure(error).code)

const attemptOf = ({ baseRevision, doc }: Pick<Save, 'baseRevision' | 'doc'>) =>
  hashOf(JSON.stringify([baseRevision, doc]))

/** Keeps in files the saves that the database could not take, so that they outlast the window and the process. */
export class UnsavedTyping {
  readonly #folder: string
  /** For each chapter that has a file, the saves that failed. One whose answer was lost may have been made. */
  readonly #held = new Map<string, Set<string>>()
  /** For each chapter, the last save that was begun. */
  readonly #begun = new Map<string, Promise<unknown>>()
  #timer: NodeJS.Timeout | undefined
  #writes: Promise<unknown> = Promise.resolve()

  constructor(
    private readonly library: Library,
    private readonly chapters: Pick<Handlers, 'chapters.save' | 'chapters.text'>,
  ) {
    this.#folder = join(library.location.folder, 'unsaved')
  }

  async save(save: Save): Promise<Output<'chapters.save'>> {
    try {
      const result = await this.#whileConnected(save)
      if (this.#held.delete(save.chapterId)) await this.#inTurn(() => rm(this.#fileOf(save), { force: true }))
      return result
    } catch (error) {
      if (isPassing(error)) {
        await this.#hold(save)
        this.#replayLater()
      }
      throw error
    }
  }

  /** Makes the saves that are waiting. Where a chapter has moved on since, that keeps both texts. */
  async replay(): Promise<void> {
    const names = await readdir(this.#folder).catch(() => [])
    for (const name of names.filter((each) => each.endsWith('.json'))) {
      // Under a name of its own, no later typing writes over it while it waits.
      const file = join(this.#folder, name.startsWith('unsaved_') ? name : `${newId('unsaved')}.json`)
      try {
        await rename(join(this.#folder, name), file)
        const { attempts, ...args } = JSON.parse(await readFile(file, 'utf8')) as { attempts: string[] }
        await this.#afterAttempts(contract['chapters.save'].input.parse(args), new Set(attempts))
        await rm(file)
      } catch (error) {
        if (isPassing(error)) this.#replayLater()
      }
    }
  }

  async close(): Promise<void> {
    clearTimeout(this.#timer)
    await this.#writes
  }

  #replayLater(): void {
    clearTimeout(this.#timer)
    this.#timer = setTimeout(() => void this.replay(), windowsTurnMs).unref()
  }

  /** Other work waits for a lost line. A save fails, since the window sends no newer text until it has an answer. */
  async #whileConnected(save: Save): Promise<Output<'chapters.save'>> {
    const { link } = this.library
    if (link.fault) throw FubiError.from(link.fault)
    const saving = Promise.resolve(this.#begun.get(save.chapterId)).then(() =>
      this.#afterAttempts(save, this.#held.get(save.chapterId)),
    )
    this.#begun.set(
      save.chapterId,
      saving.catch(() => undefined),
    )
    let timer: NodeJS.Timeout | undefined
    const lost = new Promise<never>((_, reject) => {
      timer = setInterval(() => {
        if (link.fault) reject(FubiError.from(link.fault))
        else if (!this.#held.get(save.chapterId)?.has(attemptOf(save))) void this.#hold(save)
      }, slowSaveMs)
    })
    return Promise.race([saving, lost]).finally(() => clearInterval(timer))
  }

  /** A chapter that has moved on only by one of this typing's own attempts is in no conflict with it. */
  async #afterAttempts(save: Save, attempts?: ReadonlySet<string>): Promise<Output<'chapters.save'>> {
    const stored =
      attempts && (await this.chapters['chapters.text']({ workId: save.workId, chapterId: save.chapterId }))
    const ours = stored && attempts.has(attemptOf({ baseRevision: save.baseRevision, doc: stored.doc }))
    return this.chapters['chapters.save'](ours ? { ...save, baseRevision: stored.revision } : save)
  }

  #hold(save: Save): Promise<unknown> {
    const attempts = (this.#held.get(save.chapterId) ?? new Set()).add(attemptOf(save))
    this.#held.set(save.chapterId, attempts)
    return this.#inTurn(async () => {
      await mkdir(this.#folder, { recursive: true })
      await writeDurably(this.#fileOf(save), JSON.stringify({ ...save, attempts: [...attempts] }))
    })
  }

  #fileOf({ chapterId }: Save): string {
    return join(this.#folder, `${chapterId}.json`)
  }

  /** The file is a second chance, so its own failure is none of the save's. */
  #inTurn(write: () => Promise<unknown>): Promise<unknown> {
    return (this.#writes = this.#writes.then(write).catch(() => undefined))
  }
}
