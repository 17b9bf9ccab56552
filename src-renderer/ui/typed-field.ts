import i18next from 'i18next'
import type { Field } from '@shared/contract/history'
import { call } from '../app/bridge'
import { Saver } from '../app/saving'
import { toast } from './Toasts'

/**
 * A plain-text field that the author has typed in. It saves itself, and shows changes from elsewhere when nothing is
 * unsaved.
 */
export class TypedField {
  readonly #saver: Saver
  #text: string
  /**
   * `#base` is the stored text that `#text` was typed over; `#received` is the latest stored text passed to `receive`.
   */
  #base: string
  #received: string
  /** While an input method is composing, the text from before it began. */
  #confirmed: string | undefined

  constructor(
    private readonly field: Field,
    stored: string,
    private readonly show: (text: string) => void,
  ) {
    this.#text = this.#base = this.#received = stored
    this.#saver = new Saver((urgent) => this.#save(urgent), {
      text: () => this.#text,
      onSettled: () => void this.#catchUp(),
    })
  }

  type(text: string, composing: boolean): void {
    this.#confirmed = composing ? (this.#confirmed ?? this.#text) : undefined
    this.show((this.#text = text))
    this.#saver.touch()
  }

  receive(stored: string): void {
    this.#received = stored
    void this.#catchUp()
  }

  async #save(urgent: boolean): Promise<void> {
    const confirmed = urgent ? undefined : this.#confirmed
    const text = confirmed ?? this.#text
    if (confirmed !== undefined) this.#saver.touch()
    if (text === this.#base) return
    const { displaced } = await call('fields.save', { ...this.field, base: this.#base, text })
    this.#base = text
    if (displaced) toast(i18next.t('removed.displaced'), { tone: 'alert' })
  }

  /**
   * Shows the stored text if it differs by more than trimming. It is read again, as `#received` may be older than our
   * last save.
   */
  async #catchUp(): Promise<void> {
    const text = this.#text
    const isAtRest = () => this.#saver.settled && this.#text === text
    if (!isAtRest() || this.#received.trim() === text.trim()) return
    const stored = await call('fields.get', this.field).catch(() => text)
    if (isAtRest() && stored.trim() !== text.trim()) this.show((this.#text = this.#base = stored))
  }
}
