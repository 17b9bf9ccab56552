import type { Editor } from '@tiptap/core'
import { history, redoDepth, undoDepth } from '@tiptap/pm/history'
import type { Doc } from '@shared/prose/document'
import { createEditor, viewProps } from './create-editor'

/** How many chapters that are not open keep their undo history. */
const mostKept = 50

/** Editors without their views, by chapter id, in the order in which they were closed. */
const closedEditors = new Map<string, Editor>()

/** The chapter's earlier editor, with all that it can undo, if the text is still as it left it; otherwise a new one. */
export function openEditor(chapterId: string, doc: Doc): Editor {
  const editor = closedEditors.get(chapterId)
  closedEditors.delete(chapterId)
  if (editor?.state.doc.eq(editor.schema.nodeFromJSON(doc))) {
    editor.setOptions({ editorProps: viewProps() })
    editor.mount(document.createElement('div'))
    return editor
  }
  editor?.destroy()
  return createEditor(doc)
}

/**
 * Closes an editor, keeping it for `openEditor` if it has anything to undo or redo. Its listeners must stop on
 * `unmount`.
 */
export function closeEditor(chapterId: string, editor: Editor): void {
  editor.unmount()
  const { state } = editor
  if (undoDepth(state) === 0 && redoDepth(state) === 0) return editor.destroy()
  editor.view.updateState(state.reconfigure({ plugins: [history()] }))
  closedEditors.set(chapterId, editor)
  for (const [oldest, old] of Array.from(closedEditors).slice(0, -mostKept)) {
    closedEditors.delete(oldest)
    old.destroy()
  }
}
