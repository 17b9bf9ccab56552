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
import { leastChanges } from './changes'
import { docOfBlocks, type Replacement } from './rewrite'

const spansIn = ({ block }: Line): Span[] =>
  block.type === 'sceneBreak' ? [{ type: 'text', text: sceneBreakText }] : spansOf(block)

function sliced(spans: readonly Span[], from: number, to = Infinity): Span[] {
  let end = 0
  return spans.flatMap((span) => {
    const start = end
    end += span.text.length
    const text = span.text.slice(Math.max(0, from - start), Math.max(0, to - start))
    return text ? { ...span, text } : []
  })
}

const textIn = (spans: readonly Span[]): string => spans.map(({ text }) => text).join('')

/**
 * `fresh`, where each stretch of text that `old` also has is replaced by what `kept` makes of its old and its new
 * spans.
 */
function overOld(old: readonly Span[], fresh: readonly Span[], kept: (was: Span[], is: Span[]) => Span[]): Span[] {
  const spans: Span[] = []
  let [inOld, inFresh] = [0, 0]
  const end = { from: textIn(old).length, to: Infinity, text: '' }
  for (const { from, to, text } of [...leastChanges(textIn(old), textIn(fresh)), end]) {
    const changed = inFresh + from - inOld
    spans.push(...kept(sliced(old, inOld, from), sliced(fresh, inFresh, changed)))
    spans.push(...sliced(fresh, changed, changed + text.length))
    ;[inOld, inFresh] = [to, changed + text.length]
  }
  return spans
}

/** `text` in place of `old`, a list of spans for each of its lines. What was there already keeps its marks. */
function rewritten(old: readonly Span[], text: string, origin: Origin | null): Span[][] {
  const marks = origin && { marks: [{ type: 'origin' as const, attrs: origin }] }
  const spans = overOld(old, [{ type: 'text', text, ...marks }], (was) => was)
  let end = -1
  return text.split('\n').map((line) => sliced(spans, end + 1, (end += line.length + 1)))
}

/** `fresh` with its own emphasis, and with the origins of `old` on the characters that it did not change. */
export function withOriginsOf(old: readonly Span[], fresh: readonly Span[]): Span[] {
  return overOld(old, fresh, (was, is) => {
    let end = 0
    return was.flatMap(({ text, marks: former = [] }) =>
      sliced(is, end, (end += text.length)).map(({ marks: own = [], ...span }) => {
        const marks = [
          ...own.filter(({ type }) => type !== 'origin'),
          ...former.filter(({ type }) => type === 'origin'),
        ]
        return marks.length > 0 ? { ...span, marks } : span
      }),
    )
  })
}

function blockOf(content: Span[], old: DocNode | undefined): DocNode[] {
  const text = textIn(content)
  const attrs = old?.attrs ?? { id: newBlockId() }
  if (!text.trim()) return []
  return [isSceneBreak(text) ? { type: 'sceneBreak', attrs: { id: attrs.id } } : { type: 'paragraph', attrs, content }]
}

function spliceOne(doc: Doc, replacement: Replacement, origin: Origin | null): Doc {
  const touched = linesIn(proseOf(doc), replacement)
  const [first, last] = [touched[0], touched.at(-1)]
  if (!first || !last) return doc
  const old = touched.flatMap((line): Span[] => [...spansIn(line), { type: 'text', text: '\n' }]).slice(0, -1)
  const [from, to] = [replacement.from - first.from, replacement.to - first.from]
  const [head, tail] = [sliced(old, 0, from), sliced(old, to)]
  const texts = rewritten(sliced(old, from, to), replacement.text, origin)
  // A paragraph's id stays with the words that it keeps, because quotes in memory name it.
  const owners: (DocNode | undefined)[] = texts.map((_, at) => touched[at]?.block)
  if (tail.length > 0 && (head.length === 0 || (first !== last && texts.length > 1))) {
    for (const [at, owner] of owners.entries()) if (owner === last.block) owners[at] = undefined
    owners[texts.length - 1] = last.block
  }
  const fresh = texts.flatMap((added, at) =>
    blockOf([...(at === 0 ? head : []), ...added, ...(at === texts.length - 1 ? tail : [])], owners[at]),
  )
  const gone = new Set(touched.map(({ block }) => block))
  return docOfBlocks(doc.content.flatMap((block) => (block === first.block ? fresh : gone.has(block) ? [] : block)))
}

/**
 * Makes replacements, which must be in order and not overlap, in the text that `proseOf` gives. Only the characters
 * that really change get `origin`; null means typed.
 */
export const spliceDoc = (doc: Doc, replacements: readonly Replacement[], origin: Origin | null): Doc =>
  replacements.reduceRight((done, replacement) => spliceOne(done, replacement, origin), doc)
