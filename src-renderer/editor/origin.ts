import { Mark } from '@tiptap/core'
import { isHistoryTransaction } from '@tiptap/pm/history'
import type { MarkType } from '@tiptap/pm/model'
import { Plugin, PluginKey, type Transaction } from '@tiptap/pm/state'
import { ReplaceStep } from '@tiptap/pm/transform'
import type { Origin } from '@shared/prose/document'
import { isOwnCopy } from './paste'

/** New text whose origin mark has yet to be put right. A null origin is typing. */
interface Insertion {
  from: number
  to: number
  origin: Origin | null
}

const key = new PluginKey<Insertion[]>('origin')

/** Says where a transaction's new text comes from, or with `kept` that its marks are right as they are. */
export const withOrigin = (tr: Transaction, origin: Origin | null | 'kept'): Transaction => tr.setMeta('origin', origin)

function insertionsOf(tr: Transaction, origin: Origin | null): Insertion[] {
  return tr.steps.flatMap((step, at) => {
    if (!(step instanceof ReplaceStep) || step.slice.size === 0) return []
    const later = tr.mapping.slice(at + 1)
    return { from: later.map(step.from, 1), to: later.map(step.from + step.slice.size, -1), origin }
  })
}

function originTracker(type: MarkType): Plugin<Insertion[]> {
  let composing = () => false
  /** Whether what is being pasted or dropped was copied in this editor, and so has its origins with it. */
  let ownClipboard = false

  function originOf(tr: Transaction): Origin | null | 'kept' {
    if (isHistoryTransaction(tr)) return 'kept'
    const declared = tr.getMeta('origin') as Origin | 'kept' | undefined
    if (declared) return declared
    if (!['paste', 'drop'].includes(tr.getMeta('uiEvent') as string)) return null
    return ownClipboard ? 'kept' : { kind: 'pasted', candidateId: null }
  }
  const noteSource = (data: DataTransfer | null) => {
    ownClipboard = isOwnCopy(data?.getData('text/html') ?? '')
  }

  return new Plugin<Insertion[]>({
    key,
    state: {
      init: () => [],
      apply(tr, waiting) {
        if (tr.getMeta(key)) return []
        const origin = originOf(tr)
        const moved = waiting.map((each) => ({
          ...each,
          from: tr.mapping.map(each.from, 1),
          to: tr.mapping.map(each.to, -1),
        }))
        // Typing among typed text is right as it is, and so costs no second transaction.
        return [...moved, ...(origin === 'kept' ? [] : insertionsOf(tr, origin))].filter(
          (each) => each.from < each.to && (each.origin !== null || tr.doc.rangeHasMark(each.from, each.to, type)),
        )
      },
    },
    // Changing the marks of text that is being composed would abort the composition, so that waits for its end.
    appendTransaction(_, __, state) {
      const waiting = key.getState(state) ?? []
      if (waiting.length === 0 || composing()) return null
      const { tr } = state
      for (const { from, to, origin } of waiting) {
        if (origin) tr.addMark(from, to, type.create(origin))
        else tr.removeMark(from, to, type)
      }
      return tr.setMeta(key, true)
    },
    view(view) {
      composing = () => view.composing
      return {}
    },
    props: {
      handleDOMEvents: {
        paste: (_, event) => noteSource(event.clipboardData),
        drop: (_, event) => noteSource(event.dataTransfer),
        compositionend(view) {
          setTimeout(() => view.isDestroyed || view.composing || view.dispatch(view.state.tr), 30)
        },
      },
    },
  })
}

/** Marks text that was not typed with where it came from. What the author types inside it is theirs. */
export const OriginMark = Mark.create({
  name: 'origin',
  keepOnSplit: false,
  addAttributes: () => ({
    kind: { default: 'pasted', parseHTML: ({ dataset }) => dataset.origin, rendered: false },
    candidateId: { default: null, parseHTML: ({ dataset }) => dataset.candidate, rendered: false },
  }),
  parseHTML: () => ['pasted', 'imported', 'generated'].map((kind) => ({ tag: `span[data-origin="${kind}"]` })),
  renderHTML({ mark }) {
    const { kind, candidateId } = mark.attrs as Origin
    return ['span', { 'data-origin': kind, 'data-candidate': candidateId }, 0]
  },
  addProseMirrorPlugins() {
    return [originTracker(this.type)]
  },
})
