import i18next from 'i18next'
import { create } from 'zustand'
import type { Act } from '@shared/contract/acts'
import type { Undone } from '@shared/contract/edits'
import type { Tone } from '../ui/Card'
import { toast, type ToastOptions } from '../ui/Toasts'
import { act } from './actions'
import { call, watchCalls } from './bridge'

// Any call that can be undone is answered with its act, and gets a toast with Undo here, so that no screen can forget
// one. The calls that one click or key sets off are undone together.

let gesture = 0
for (const type of ['click', 'keydown', 'change'])
  window.addEventListener(type, () => (gesture += 1), { capture: true })

let latest = { gesture, acts: [] as Act[] }
/** True from an undoable call's reply until the next task, which is while its caller's code runs. */
let justDone = false

/** Counts the undos in this window, so that a screen can stop saying that something is done. */
export const useUndoCount = create(() => 0)

export function describeAct({ deed, subject, others }: Act): string {
  const words = i18next.t(`acts.deed.${deed}`)
  if (!subject) return words
  return i18next.t(others > 0 ? 'acts.ofSeveral' : 'acts.ofOne', { deed: words, subject, count: others })
}

/** Replaces the standard toast for the call that has just returned with `text`, keeping its Undo. */
export function announce(text: string, options: Omit<ToastOptions, 'undo'> = {}): void {
  const actIds = latest.acts.map(({ id }) => id)
  const label = i18next.t(latest.acts[0]?.deed === 'undone' ? 'menus.redo' : 'app.undo')
  const run = () => act(() => call('acts.undo', { actIds }))
  toast(text, { ...options, undo: justDone ? { label, run } : undefined })
}

watchCalls((reply) => {
  const begunIn = gesture
  void reply.then((answer) => {
    const done = 'act' in answer ? answer.act : undefined
    if (!done) return
    if (begunIn !== latest.gesture) latest = { gesture: begunIn, acts: [] }
    latest.acts.push(done)
    if (done.deed === 'undone') useUndoCount.setState((count) => count + 1, true)
    justDone = true
    setTimeout(() => (justDone = false))
    announce(describeAct(latest.acts[0] ?? done))
  })
})

/** Says what was done, beside a button that takes it back. */
export function offerUndo(text: string, undo: () => unknown, tone?: Tone): void {
  toast(text, { tone, action: { label: i18next.t('app.undo'), run: () => act(undo) } })
}

/** Null while the list of changes to the book is closed. `outcome` is an undo that could not restore everything. */
export const useEditsDialog = create<{ outcome?: Undone } | null>(() => null)
export const showEdits = (shown: { outcome?: Undone } | null = {}): void => useEditsDialog.setState(shown, true)

/** Confirms a complete undo with a toast. After a partial one, opens the list of changes, which names what was left. */
export function reportUndo(outcome: Undone): void {
  if (outcome.undone !== 'all') return showEdits({ outcome })
  if (useEditsDialog.getState()) showEdits()
  toast(i18next.t('edits.undone.all'))
}

export const undoEdit = async (workId: string, editId: string): Promise<void> =>
  reportUndo(await call('edits.undo', { workId, editId }))

/** A toast for a change to the book. It has Undo unless there is no `editId`, which means that nothing changed. */
export function offerEditUndo(text: string, workId: string, { editId }: { editId?: string }, tone?: Tone): void {
  if (editId) offerUndo(text, () => undoEdit(workId, editId), tone)
  else toast(text, { tone })
}
