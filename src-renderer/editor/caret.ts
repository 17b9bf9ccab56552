import type { Editor } from '@tiptap/core'
import type { Node } from '@tiptap/pm/model'
import { TextSelection, type Selection } from '@tiptap/pm/state'

const restMs = 700

export const caretNear = (doc: Node, position: number): Selection =>
  TextSelection.near(doc.resolve(Math.min(position, doc.content.size)))

/** Hands over the caret's place when it comes to rest, and when the editor or the window closes. */
export function followCaret(editor: Editor, keep: (caret: number) => void): void {
  let kept = editor.state.selection.head
  let caret = kept
  let timer: number | undefined
  function rest(): void {
    clearTimeout(timer)
    if (caret !== kept) keep((kept = caret))
  }
  editor.on('selectionUpdate', () => {
    caret = editor.state.selection.head
    clearTimeout(timer)
    timer = window.setTimeout(rest, restMs)
  })
  window.addEventListener('beforeunload', rest)
  editor.on('destroy', () => {
    window.removeEventListener('beforeunload', rest)
    rest()
  })
}
