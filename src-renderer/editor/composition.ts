import type { Editor } from '@tiptap/core'

/** ProseMirror reads a composition's last change a moment after its end. */
const afterEndMs = 40

/**
 * Runs a change to the editor now, or once the input method has confirmed its text: redrawing the text that is being
 * composed would abort it. Changes run in the order in which they were asked for, and not at all on a closed editor.
 */
export function afterComposing(editor: Editor, change: () => void): void {
  const queue = waiting.get(editor) ?? []
  waiting.set(editor, queue)
  if (queue.push(change) === 1) drain(editor, queue)
}

const waiting = new WeakMap<Editor, (() => void)[]>()

function drain(editor: Editor, queue: (() => void)[]): void {
  if (editor.isDestroyed) queue.length = 0
  else if (editor.view.composing) setTimeout(() => drain(editor, queue), afterEndMs)
  else for (const change of queue.splice(0)) change()
}
