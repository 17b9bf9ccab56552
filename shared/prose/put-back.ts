import { fullText, newBlockId, spansOf, type Doc, type DocNode, type Span } from './document'
import { docOfBlocks } from './rewrite'
import { sentenceSpans, type Range } from './sentences'

type Paragraph = Extract<DocNode, { type: 'paragraph' }>

const wordsOf = (block: DocNode): string =>
  spansOf(block)
    .map(({ text }) => text)
    .join('')

function sliced(block: Paragraph, from: number, to = Infinity): Paragraph {
  let end = 0
  const content = spansOf(block).flatMap((span): Span[] => {
    const start = end
    end += span.text.length
    const text = span.text.slice(Math.max(0, from - start), Math.max(0, to - start))
    return text ? [{ ...span, text }] : []
  })
  return { ...block, content }
}

/** The blocks that a passage of `fullText` runs through, each with the stretch of its own words that it covers. */
function piecesOf(source: Doc, start: number, end: number): (Range & { block: DocNode })[] {
  let at = 0
  return source.content.flatMap((block) => {
    const line = fullText(docOfBlocks([block]))
    if (!line) return []
    const lineStart = at
    at += line.length + 1
    if (at - 1 <= start || lineStart >= end) return []
    const words = wordsOf(block)
    // A line has a note's tab where its block may have an indent.
    const shift = words.search(/\S/) - line.search(/\S/) - lineStart
    return { block, from: Math.max(0, start + shift), to: Math.min(words.length, end + shift) }
  })
}

/** The ids of `source`'s blocks, by how well each marks a passage's place: its own, those above it, those below. */
export function landmarksOf(source: Doc, { from, text }: { from: number; text: string }): string[] {
  const own = piecesOf(source, from, from + text.length).map(({ block }) => block)
  const at = source.content.findIndex((block) => block === own[0])
  return [...own, ...source.content.slice(0, at).reverse(), ...source.content.slice(at + 1)].map(
    ({ attrs }) => attrs.id,
  )
}

/** Where a sentence stands in a paragraph of `doc`, by choice in the one that it came from. */
function placeOf(doc: Doc, { attrs }: DocNode, sentence: string) {
  const holding = doc.content.filter(
    (block): block is Paragraph => block.type === 'paragraph' && wordsOf(block).includes(sentence),
  )
  const block = holding.find((each) => each.attrs.id === attrs.id) ?? holding[0]
  return block && { block, at: wordsOf(block).indexOf(sentence) }
}

/** Makes one paragraph of the two blocks around a gap, if they are paragraphs. */
function joinAt(blocks: DocNode[], gap: number): void {
  const [one, other] = [blocks[gap - 1], blocks[gap]]
  if (one?.type === 'paragraph' && other?.type === 'paragraph')
    blocks.splice(gap - 1, 2, { ...one, content: [...spansOf(one), ...spansOf(other)] })
}

/**
 * `doc` with a passage of `source`'s `fullText`, which keeps its marks. It goes beside the sentence that was its neighbour in its
 * paragraph, or else between the paragraphs that were, or else at the end. It takes the place of a stump of itself.
 */
export function withPassage(
  doc: Doc,
  source: Doc,
  { from: start, text: passage }: { from: number; text: string },
): Doc {
  const pieces = piecesOf(source, start, start + passage.length)
  const [first, last] = [pieces[0], pieces.at(-1)]
  if (!first || !last) return doc
  const [lead, trail] = [wordsOf(first.block).slice(0, first.from), wordsOf(last.block).slice(last.to)]
  const [previous, next] = [sentenceSpans(lead).at(-1), sentenceSpans(trail)[0]]
  const after = previous && placeOf(doc, first.block, lead.slice(previous.from, previous.to))
  const before = next && placeOf(doc, last.block, trail.slice(next.from, next.to))
  // The space between two sentences comes with the one that is put back.
  if (after) first.from = previous.to
  else if (before) last.to += next.from
  // Its end goes back into a paragraph of its own, where the deletion left the two apart.
  if (after && before && first !== last && after.block !== before.block) {
    const cut = passage.lastIndexOf('\n')
    const ended = withPassage(doc, source, { from: start + cut + 1, text: passage.slice(cut + 1) })
    return withPassage(ended, source, { from: start, text: passage.slice(0, cut) })
  }
  const blocks = pieces.map(({ block, from, to }) => (block.type === 'paragraph' ? sliced(block, from, to) : block))
  const renamed = (block: DocNode): DocNode => ({ ...block, attrs: { ...block.attrs, id: newBlockId() } })
  const replacing = (old: DocNode, [heir, ...rest]: DocNode[]) =>
    docOfBlocks(
      doc.content.flatMap((block) =>
        block === old && heir ? [{ ...heir, attrs: { ...heir.attrs, id: old.attrs.id } }, ...rest.map(renamed)] : block,
      ),
    )
  const isStump = (block: DocNode) => block.type === 'paragraph' && passage.startsWith(wordsOf(block).trim())

  const inline = after ? { ...after, at: after.at + previous.to - previous.from } : before
  if (inline) {
    const [head, tail] = [sliced(inline.block, 0, inline.at), sliced(inline.block, inline.at)]
    const [hasHead, hasTail] = [wordsOf(head) !== '', !isStump(tail)]
    const all = [...(hasHead ? [head] : []), ...blocks, ...(hasTail ? [tail] : [])]
    if (hasTail && (next || blocks.length === 1)) joinAt(all, all.length - 1)
    if (hasHead && (previous || blocks.length === 1)) joinAt(all, 1)
    return replacing(inline.block, all)
  }

  const stump = doc.content.find(
    (block) => (block.attrs.id === first.block.attrs.id || doc.content.length === 1) && isStump(block),
  )
  if (stump) return replacing(stump, blocks)
  const places = new Map(doc.content.map(({ attrs }, at) => [attrs.id, at]))
  const placesOf = (some: DocNode[]) => some.flatMap(({ attrs }) => places.get(attrs.id) ?? [])
  const above = placesOf(source.content.slice(0, source.content.indexOf(first.block))).at(-1)
  const below = placesOf(source.content.slice(source.content.indexOf(last.block) + 1))[0]
  const at = above === undefined ? (below ?? doc.content.length) : above + 1
  return docOfBlocks([...doc.content.slice(0, at), ...blocks.map(renamed), ...doc.content.slice(at)])
}
