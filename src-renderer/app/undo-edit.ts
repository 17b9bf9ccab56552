import i18next from 'i18next'
import { create } from 'zustand'
import type { Undone } from '@shared/contract/edits'
import type { Tone } from '../ui/Card'
import { toast } from '../ui/Toasts'
import { offerUndo } from '../ui/undo'
import { call } from './bridge'

/** The list of a work's edits is open, with what the last undo left, if it left anything. */
export const useEditsDialog = create<{ outcome?: Undone } | null>(() => null)
export const showEdits = (shown: { outcome?: Undone } | null = {}): void => useEditsDialog.setState(shown, true)

/** An undo that left something is never told of in passing: the list opens, and names it. */
export function reportUndo(outcome: Undone): void {
  if (outcome.undone !== 'all') return showEdits({ outcome })
  if (useEditsDialog.getState()) showEdits()
  toast(i18next.t('edits.undone.all'))
}

export const undoEdit = async (workId: string, editId: string): Promise<void> =>
  reportUndo(await call('edits.undo', { workId, editId }))

/** Says what was done, with Undo if that changed anything. */
export function offerEditUndo(text: string, workId: string, { editId }: { editId?: string }, tone?: Tone): void {
  if (editId) offerUndo(text, () => undoEdit(workId, editId), tone)
  else toast(text, { tone })
}
