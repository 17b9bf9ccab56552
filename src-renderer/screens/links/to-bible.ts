import { create } from 'zustand'
import { showView } from '../../app/navigation'

export const bibleParts = [
  'entries',
  'people',
  'relations',
  'events',
  'clock',
  'secrets',
  'state',
  'notes',
  'types',
] as const
export type BiblePart = (typeof bibleParts)[number]

export const useBiblePart = create<BiblePart>(() => 'entries')

/** Opens the Bible view at one of its parts, and with `at` at an entry or a chapter. */
export function showBible(part: BiblePart, at?: Parameters<typeof showView>[1]): void {
  useBiblePart.setState(part, true)
  showView('bible', at)
}
