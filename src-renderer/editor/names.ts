import type { Editor } from '@tiptap/core'
import type { Node } from '@tiptap/pm/model'
import { Plugin, PluginKey } from '@tiptap/pm/state'
import { Decoration, DecorationSet } from '@tiptap/pm/view'
import { NameMatcher } from '@shared/prose/names'

const key = new PluginKey<DecorationSet>('names')
/** Underlines are redrawn this long after typing pauses, never in a keystroke's own frame. */
const pauseMs = 300

/** Underlines the bible's names. Returns the function that says which names those are. */
export function underlineNames(editor: Editor): (names: readonly string[]) => void {
  let matcher = new NameMatcher([])
  /** A paragraph that an edit did not touch is the same object, and is not read again. */
  let found = new WeakMap<Node, ReturnType<NameMatcher['find']>>()
  let drawnFor: Node | undefined
  let timer: number | undefined

  function redraw(): void {
    if (editor.isDestroyed) return
    if (editor.view.composing) return redrawSoon()
    const { doc, tr } = editor.state
    drawnFor = doc
    const decorations: Decoration[] = []
    doc.descendants((node, position) => {
      if (!node.isTextblock) return true
      const names = found.get(node) ?? matcher.find(node.textContent)
      found.set(node, names)
      for (const { name, at } of names) {
        decorations.push(
          Decoration.inline(position + 1 + at, position + 1 + at + name.length, { class: 'name', 'data-name': name }),
        )
      }
      return false
    })
    if (decorations.length > 0 || key.getState(editor.state) !== DecorationSet.empty) {
      editor.view.dispatch(tr.setMeta(key, DecorationSet.create(doc, decorations)))
    }
  }
  function redrawSoon(): void {
    clearTimeout(timer)
    timer = window.setTimeout(redraw, pauseMs)
  }

  editor.registerPlugin(
    new Plugin({
      key,
      state: {
        init: () => DecorationSet.empty,
        apply: (tr, old) => (tr.getMeta(key) as DecorationSet | undefined) ?? old.map(tr.mapping, tr.doc),
      },
      props: { decorations: (state) => key.getState(state) },
    }),
  )
  editor.on('transaction', () => editor.state.doc !== drawnFor && redrawSoon())
  return (names) => {
    matcher = new NameMatcher(names)
    found = new WeakMap()
    redraw()
  }
}
