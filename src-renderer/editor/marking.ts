import { Extension, type Editor } from '@tiptap/core'
import type { Node } from '@tiptap/pm/model'
import { Plugin, PluginKey } from '@tiptap/pm/state'
import { Decoration, DecorationSet, type DecorationAttrs, type EditorView } from '@tiptap/pm/view'
import { firstPassing } from '@shared/bisect'
import { afterComposing } from './composition'

/** A stretch of one paragraph's text, and the attributes of the span that is drawn around it. */
export interface Marked {
  from: number
  to: number
  attrs: DecorationAttrs
}

/**
 * Finds what to mark in a paragraph. The result is cached until the paragraph changes, so it must depend on nothing
 * else.
 */
export type Marker = (text: string, paragraph: Node) => Marked[]

const key = new PluginKey<DecorationSet>('marking')
/** Marks are redrawn this long after typing pauses, never in a keystroke's own frame. */
const pauseMs = 300
/** A longer text is marked only where it is in view, since every span in it adds to the cost of a keystroke. */
const markedWhole = 5000
const marginPx = 300

/** The stretch of the document that is in the window, or within `margin` of it. */
function inView(view: EditorView, margin: number): [from: number, to: number] {
  const { doc } = view.state
  if (doc.content.size < markedWhole) return [0, doc.content.size]
  const starts: number[] = []
  doc.forEach((_, start) => starts.push(start))
  /** Where the first block starts that passes a test which all later ones pass too. */
  function firstWhere(test: (box: DOMRect) => boolean): number {
    const boxAt = (at: number) => (view.nodeDOM(starts[at] ?? 0) as Element).getBoundingClientRect()
    return starts[firstPassing(starts.length, (at) => test(boxAt(at)))] ?? doc.content.size
  }
  return [firstWhere(({ bottom }) => bottom > -margin), firstWhere(({ top }) => top > innerHeight + margin)]
}

/** All of an editor's markers, drawn as one set of decorations that follows the edits in between. */
class Markers {
  /** A paragraph that an edit did not touch is the same object, and is not read again. */
  readonly #found = new Map<Marker, WeakMap<Node, Marked[]>>()
  #timer: number | undefined
  #due = false
  #drawn: [from: number, to: number] = [0, 0]

  constructor(private readonly editor: Editor) {}

  add(marker: Marker): () => void {
    this.#found.set(marker, new WeakMap())
    this.#redrawNow()
    return () => {
      this.#found.delete(marker)
      this.#redrawNow()
    }
  }

  redrawSoon(): void {
    clearTimeout(this.#timer)
    this.#timer = window.setTimeout(() => {
      this.#timer = undefined
      this.#redrawNow()
    }, pauseMs)
  }

  followScroll(): void {
    const [from, to] = inView(this.editor.view, 0)
    if (this.#timer === undefined && (from < this.#drawn[0] || to > this.#drawn[1])) this.#redrawNow()
  }

  /** Markers that come and go together are drawn once. */
  #redrawNow(): void {
    if (this.#due) return
    this.#due = true
    queueMicrotask(() =>
      afterComposing(this.editor, () => {
        this.#due = false
        this.#redraw()
      }),
    )
  }

  #redraw(): void {
    const { state, view } = this.editor
    const decorations: Decoration[] = []
    this.#drawn = inView(view, marginPx)
    state.doc.nodesBetween(...this.#drawn, (node, position) => {
      if (!node.isTextblock) return true
      for (const [marker, found] of this.#found) {
        const marks = found.get(node) ?? marker(node.textContent, node)
        found.set(node, marks)
        for (const { from, to, attrs } of marks)
          decorations.push(Decoration.inline(position + 1 + from, position + 1 + to, attrs))
      }
      return false
    })
    if (decorations.length > 0 || key.getState(state) !== DecorationSet.empty)
      view.dispatch(state.tr.setMeta(key, DecorationSet.create(state.doc, decorations)))
  }
}

const markers = new WeakMap<Editor, Markers>()

/** Lets `addMarker` underline words, such as names or misspellings, without slowing typing. */
export const Marking = Extension.create({
  name: 'marking',
  addProseMirrorPlugins() {
    const own = new Markers(this.editor)
    markers.set(this.editor, own)
    return [
      new Plugin({
        key,
        state: {
          init: () => DecorationSet.empty,
          apply: (tr, old) => (tr.getMeta(key) as DecorationSet | undefined) ?? old.map(tr.mapping, tr.doc),
        },
        props: { decorations: (state) => key.getState(state) },
        view() {
          const listening = new AbortController()
          for (const type of ['scroll', 'resize'])
            window.addEventListener(type, () => own.followScroll(), { capture: true, signal: listening.signal })
          return {
            update: ({ state }, old) => state.doc !== old.doc && own.redrawSoon(),
            destroy: () => listening.abort(),
          }
        },
      }),
    ]
  },
})

/** Marks what `marker` finds in each paragraph. Returns the function that takes its marks away. */
export const addMarker = (editor: Editor, marker: Marker): (() => void) | undefined => markers.get(editor)?.add(marker)
