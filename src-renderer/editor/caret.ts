import type { Editor } from '@tiptap/core'
import type { Node } from '@tiptap/pm/model'
import { TextSelection, type Selection } from '@tiptap/pm/state'

const restMs = 700
const blinkingMs = 10_000

export const caretNear = (doc: Node, position: number): Selection =>
  TextSelection.near(doc.resolve(Math.min(position, doc.content.size)))

/** The caret stops blinking when it is left alone, as the system's does: each blink draws a frame. */
export function stillCaretAtRest(editor: Editor): void {
  const { style } = editor.view.dom
  let timer: number | undefined
  function wake(): void {
    clearTimeout(timer)
    style.removeProperty('caret-animation')
    timer = window.setTimeout(() => style.setProperty('caret-animation', 'manual'), blinkingMs)
  }
  editor.on('focus', wake).on('selectionUpdate', wake)
  editor.once('unmount', () => {
    clearTimeout(timer)
    editor.off('focus', wake).off('selectionUpdate', wake)
  })
}

/** Hands over the caret's place when it comes to rest, and when the editor or the window closes. */
export function followCaret(editor: Editor, keep: (caret: number) => void): void {
  let kept = editor.state.selection.head
  let caret = kept
  let timer: number | undefined
  function rest(): void {
    clearTimeout(timer)
    if (caret !== kept) keep((kept = caret))
  }
  function move(): void {
    caret = editor.state.selection.head
    clearTimeout(timer)
    timer = window.setTimeout(rest, restMs)
  }
  editor.on('selectionUpdate', move)
  window.addEventListener('beforeunload', rest)
  editor.once('unmount', () => {
    editor.off('selectionUpdate', move)
    window.removeEventListener('beforeunload', rest)
    rest()
  })
}
