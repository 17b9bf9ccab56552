import type { Editor } from '@tiptap/core'
import type { Node } from '@tiptap/pm/model'
import { TextSelection, type Selection } from '@tiptap/pm/state'
import type { EditorView } from '@tiptap/pm/view'

const restMs = 700

/** The nearest place to `position` that can hold a caret, even if the text has since become shorter. */
export const caretNear = (doc: Node, position: number): Selection =>
  TextSelection.near(doc.resolve(Math.min(position, doc.content.size)))

/** Calls `keep` with the caret's position once it has stopped moving, and when the editor or the window closes. */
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

/** Where on the page a line is brought to, as a share of its height. */
const eyeLevel = 0.42

/** Scrolls a place in the text to eye level; with `ifHidden`, only when it is not in plain view. */
export function bringToEyeLevel(view: EditorView, position: number, ifHidden = false): void {
  const scroller = view.dom.closest('.page-scroller')
  if (!scroller) return
  const { top, height } = scroller.getBoundingClientRect()
  const depth = view.coordsAtPos(position).top - top
  if (!ifHidden || depth < 20 || depth > height - 140) scroller.scrollTop += depth - height * eyeLevel
}
