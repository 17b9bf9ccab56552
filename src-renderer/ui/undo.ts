import i18next from 'i18next'
import { act } from '../app/actions'
import type { Tone } from './Card'
import { toast } from './Toasts'

/** Says what was done, beside a button that takes it back. */
export function offerUndo(text: string, undo: () => unknown, tone?: Tone): void {
  toast(text, { tone, action: { label: i18next.t('app.undo'), run: () => act(undo) } })
}
