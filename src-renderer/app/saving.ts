import { create } from 'zustand'
import { toFailure, type Failure } from '@shared/errors'
import { inDesktop } from './bridge'

const saveDelayMs = 600
const retryDelayMs = 3000

interface SaveStatus {
  unsaved: boolean
  savedAt: Date | null
  failure: Failure | null
}

export const useSaveStatus = create<SaveStatus>(() => ({ unsaved: false, savedAt: null, failure: null }))

const unsaved = new Set<Saver>()

/** Saves one thing that the author edits: soon after each change, also during unbroken typing, until it succeeds. */
export class Saver {
  #dirty = false
  #running: Promise<void> | undefined
  #timer: number | undefined

  constructor(
    private readonly save: () => Promise<unknown>,
    private readonly hooks: { busy?: () => boolean; onSettled?: () => void } = {},
  ) {}

  get settled(): boolean {
    return !unsaved.has(this)
  }

  touch(): void {
    this.#dirty = true
    unsaved.add(this)
    if (!useSaveStatus.getState().unsaved) useSaveStatus.setState({ unsaved: true })
    this.#schedule(saveDelayMs)
  }

  /** Returns when all that was typed before the call is stored, and throws if it could not be. */
  async flush(): Promise<void> {
    while (this.#running) await this.#running.catch(() => undefined)
    if (this.#dirty) await (this.#running = this.#saveNow().finally(() => (this.#running = undefined)))
  }

  #schedule(delayMs: number): void {
    if (this.#timer) return
    this.#timer = window.setTimeout(() => {
      this.#timer = undefined
      if (this.hooks.busy?.()) this.#schedule(saveDelayMs / 4)
      else this.flush().catch(() => undefined)
    }, delayMs)
  }

  async #saveNow(): Promise<void> {
    this.#dirty = false
    try {
      await this.save()
    } catch (error) {
      this.#dirty = true
      useSaveStatus.setState({ failure: toFailure(error) })
      this.#schedule(retryDelayMs)
      throw error
    }
    this.#noteSaved()
  }

  #noteSaved(): void {
    if (!this.#dirty) unsaved.delete(this)
    useSaveStatus.setState({ unsaved: unsaved.size > 0, savedAt: new Date(), failure: null })
    if (this.settled) this.hooks.onSettled?.()
  }
}

export async function saveAll(): Promise<void> {
  await Promise.all([...unsaved].map((saver) => saver.flush()))
}

// A browser asks the author whether to leave. The desktop window just stays, and closes itself once all is saved.
window.addEventListener('beforeunload', (event) => {
  if (unsaved.size === 0) return
  event.preventDefault()
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- Chromium before 119 heeds only this
  event.returnValue = true
  saveAll().then(
    () => inDesktop && setTimeout(() => window.close()),
    () => undefined,
  )
})
