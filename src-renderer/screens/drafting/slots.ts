import type { Editor } from '@tiptap/core'
import type { ResolvedPos } from '@tiptap/pm/model'
import { Plugin, PluginKey, type EditorState } from '@tiptap/pm/state'
import { Decoration, DecorationSet } from '@tiptap/pm/view'
import type { PassageChoice } from '@shared/contract/help'
import { afterComposing } from '../../editor/composition'

/** A place for a card in the text: under these paragraphs, or with none under the selection. */
export interface Slot {
  key: string
  blockIds?: readonly string[]
}

/** The editor's selection, as the contract names a passage. */
export function selectedPassage({ doc, selection }: EditorState): PassageChoice {
  function pointAt(place: ResolvedPos) {
    const block = doc.child(Math.min(place.index(0), doc.childCount - 1))
    const pastTheEnd = place.index(0) === doc.childCount
    return {
      blockId: String(block.attrs.id),
      offset: place.depth === 1 ? place.parentOffset : pastTheEnd ? block.nodeSize : 0,
    }
  }
  return { from: pointAt(selection.$from), to: pointAt(selection.$to) }
}

/**
 * Inserts an empty element between paragraphs for each slot, for React to draw in. The editor ignores events inside
 * them.
 */
export class Slots {
  readonly plugin = new Plugin({ key: new PluginKey('slots'), props: { decorations: (state) => this.#draw(state) } })
  readonly #hosts = new Map<string, HTMLElement>()
  #slots: readonly Slot[] = []

  constructor(private readonly editor: Editor) {}

  hostOf(key: string): HTMLElement {
    const host = this.#hosts.get(key) ?? Object.assign(document.createElement('div'), { className: 'slot' })
    this.#hosts.set(key, host)
    return host
  }

  show(slots: readonly Slot[], then: () => void): void {
    afterComposing(this.editor, () => {
      const idle = slots.length + this.#slots.length === 0
      this.#slots = slots
      if (!idle) this.editor.view.dispatch(this.editor.state.tr)
      then()
    })
  }

  #draw({ doc, selection }: EditorState): DecorationSet | null {
    if (this.#slots.length === 0) return null
    const decorations = this.#slots.flatMap(({ key, blockIds }) => {
      const marks: Decoration[] = []
      doc.forEach((block, from) => {
        const to = from + block.nodeSize
        const chosen = blockIds?.includes(String(block.attrs.id)) ?? (from < selection.to && to > selection.from)
        if (chosen) marks.push(Decoration.node(from, to, { class: 'slotted' }))
      })
      const spec = { key, side: 1, stopEvent: () => true, ignoreSelection: true }
      const card = Decoration.widget(marks.at(-1)?.to ?? doc.content.size, () => this.hostOf(key), spec)
      // The browser stops painting a selection once the focus is in the card.
      const selected = blockIds ? [] : [Decoration.inline(selection.from, selection.to, { class: 'chosen' })]
      return [...marks, ...selected, card]
    })
    return DecorationSet.create(doc, decorations)
  }
}
