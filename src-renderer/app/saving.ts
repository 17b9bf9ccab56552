import i18next from 'i18next'
import { create } from 'zustand'
import { toFailure, type Failure } from '@shared/errors'
import { toast } from '../ui/Toasts'
import { inDesktop } from './bridge'

const saveDelayMs = 600

interface SaveStatus {
  unsaved: boolean
  savedAt: Date | null
  failure: Failure | null
}

export const useSaveStatus = create<SaveStatus>(() => ({ unsaved: false, savedAt: null, failure: null }))

/** The savers with unsaved changes, each with the failure of its last save, if any. */
const unsaved = new Map<Saver, Failure | null>()

function report(more?: Partial<SaveStatus>): void {
  useSaveStatus.setState({ unsaved: unsaved.size > 0, failure: [...unsaved.values()].find(Boolean) ?? null, ...more })
}

/**
 * Autosave for one text. `touch` it after each change: it saves within 600 ms, even in unbroken typing, and retries on
 * failure.
 */
export class Saver {
  #dirty = false
  #running: Promise<void> | undefined
  #timer: number | undefined

  constructor(
    /** When it is not `urgent`, a save may leave out what an input method has yet to confirm, and `touch` again. */
    private readonly save: (urgent: boolean) => Promise<unknown>,
    /** `text` is what a copy in a file would hold, should saving keep failing. */
    readonly hooks: { text?: () => string; onSettled?: () => void } = {},
  ) {}

  get settled(): boolean {
    return !unsaved.has(this)
  }

  touch(): void {
    this.#dirty = true
    if (this.settled) {
      unsaved.set(this, null)
      if (!useSaveStatus.getState().unsaved) report()
    }
    this.#schedule()
  }

  /** Returns when all that was typed before the call is stored, and throws if it could not be. */
  async flush(urgent = true): Promise<void> {
    while (this.#running) await this.#running.catch(() => undefined)
    if (this.#dirty) await (this.#running = this.#saveNow(urgent).finally(() => (this.#running = undefined)))
  }

  #schedule(): void {
    if (this.#timer) return
    this.#timer = window.setTimeout(() => {
      this.#timer = undefined
      this.flush(false).catch(() => undefined)
    }, saveDelayMs)
  }

  async #saveNow(urgent: boolean): Promise<void> {
    this.#dirty = false
    try {
      await this.save(urgent)
    } catch (error) {
      this.#dirty = true
      const failure = toFailure(error)
      unsaved.set(this, failure)
      report()
      if (failure.code !== 'server_ended') this.#schedule()
      throw error
    }
    this.#noteSaved()
  }

  #noteSaved(): void {
    if (this.#dirty) unsaved.set(this, null)
    else unsaved.delete(this)
    // In unbroken typing the next key comes first, and the status does not flicker.
    if (useSaveStatus.getState().failure) report()
    setTimeout(() => unsaved.size === 0 && report({ savedAt: new Date() }), saveDelayMs / 3)
    if (this.settled) this.hooks.onSettled?.()
  }
}

/** Resolves once all that has been typed anywhere in the window is stored. Rejects if some of it could not be. */
export async function saveAll(): Promise<void> {
  await Promise.all([...unsaved.keys()].map((saver) => saver.flush()))
}

/** All text that is not yet stored, for the author to keep in a file while saving fails. */
export const unsavedText = (): string => [...unsaved.keys()].flatMap(({ hooks }) => hooks.text?.() ?? []).join('\n\n\n')

/** Closes the window, giving up what is not stored. */
export function quitUnsaved(): void {
  unsaved.clear()
  window.close()
}

// A browser asks the author whether to leave. The desktop window just stays, and closes itself once all is saved.
window.addEventListener('beforeunload', (event) => {
  if (unsaved.size === 0) return
  event.preventDefault()
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- Chromium before 119 heeds only this
  event.returnValue = true
  saveAll().then(
    () => inDesktop && setTimeout(() => window.close()),
    () => toast(i18next.t('desk.cannotQuit'), { tone: 'alert' }),
  )
})
