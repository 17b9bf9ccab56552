import type { EditorView } from '@tiptap/pm/view'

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
