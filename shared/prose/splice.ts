import { linesIn, proseOf, type Line } from './anchors'
import {
  isSceneBreak,
  newBlockId,
  sceneBreakText,
  spansOf,
  type Doc,
  type DocNode,
  type Origin,
  type Span,
} from './document'
import { docOfBlocks, type Replacement } from './rewrite'

function sliced({ block }: Line, from: number, to = Infinity): Span[] {
  const spans: Span[] = block.type === 'sceneBreak' ? [{ type: 'text', text: sceneBreakText }] : spansOf(block)
  let end = 0
  return spans.flatMap((span) => {
    const start = end
    end += span.text.length
    const text = span.text.slice(Math.max(0, from - start), Math.max(0, to - start))
    return text ? { ...span, text } : []
  })
}

function blockOf(content: Span[], old: DocNode | undefined): DocNode[] {
  const text = content.map((span) => span.text).join('')
  const attrs = old?.attrs ?? { id: newBlockId() }
  if (!text.trim()) return []
  return [isSceneBreak(text) ? { type: 'sceneBreak', attrs: { id: attrs.id } } : { type: 'paragraph', attrs, content }]
}

function spliceOne(doc: Doc, replacement: Replacement, origin: Origin | null): Doc {
  const touched = linesIn(proseOf(doc), replacement)
  const [first, last] = [touched[0], touched.at(-1)]
  if (!first || !last) return doc
  const head = sliced(first, 0, replacement.from - first.from)
  const tail = sliced(last, replacement.to - last.from)
  const texts = replacement.text.split('\n')
  // A paragraph's id stays with the words that it keeps, because quotes in memory name it.
  const owners: (DocNode | undefined)[] = texts.map((_, at) => touched[at]?.block)
  if (tail.length > 0 && (head.length === 0 || (first !== last && texts.length > 1))) {
    for (const [at, owner] of owners.entries()) if (owner === last.block) owners[at] = undefined
    owners[texts.length - 1] = last.block
  }
  const marks = origin && { marks: [{ type: 'origin' as const, attrs: origin }] }
  const fresh = texts.flatMap((text, at) => {
    const added: Span[] = text ? [{ type: 'text', text, ...marks }] : []
    return blockOf([...(at === 0 ? head : []), ...added, ...(at === texts.length - 1 ? tail : [])], owners[at])
  })
  const gone = new Set(touched.map(({ block }) => block))
  return docOfBlocks(doc.content.flatMap((block) => (block === first.block ? fresh : gone.has(block) ? [] : block)))
}

/** Makes replacements, in order and apart, in the text that `proseOf` gives. Only their words get `origin`; null is typed. */
export const spliceDoc = (doc: Doc, replacements: readonly Replacement[], origin: Origin | null): Doc =>
  replacements.reduceRight((done, replacement) => spliceOne(done, replacement, origin), doc)
