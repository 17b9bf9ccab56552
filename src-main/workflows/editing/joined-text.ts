import { fullText, newBlockId, type Doc, type DocNode } from '@shared/prose/document'
import { docOfBlocks } from '@shared/prose/rewrite'

/** How two texts were joined. */
export interface Join {
  firstIds: string[]
  /** The ids that the second text's blocks have in the whole, in order. One that the first had too is a new id. */
  secondIds: string[]
  /** The blank lines that ended the first text, and are not in the whole. */
  blanks: DocNode[]
}

const wordsOf = (block: DocNode): string => fullText({ type: 'doc', content: [block] })
const withId = (block: DocNode, id: string): DocNode => ({ ...block, attrs: { ...block.attrs, id } })
const idsOf = (blocks: readonly DocNode[]): string[] => blocks.map(({ attrs }) => attrs.id)

export function joinDocs(first: Doc, second: Doc, keep?: 'with blank lines'): { doc: Doc; join: Join } {
  const end = keep ? first.content.length : first.content.findLastIndex(wordsOf) + 1
  const head = first.content.slice(0, end)
  const taken = new Set(idsOf(first.content))
  const tail = second.content.map((block) => (taken.has(block.attrs.id) ? withId(block, newBlockId()) : block))
  return {
    doc: docOfBlocks([...head, ...tail]),
    join: { firstIds: idsOf(head), secondIds: idsOf(tail), blanks: first.content.slice(end) },
  }
}

/**
 * Parts a joined text again, as it is now, where most blocks end up on their own side. New blocks at the seam go to the
 * first. If no block of the second text is left, that comes back as it `was`.
 */
export function partDoc(doc: Doc, was: Doc, { firstIds, secondIds, blanks }: Join): Record<'first' | 'second', Doc> {
  const [ofFirst, oldIds] = [
    new Set(firstIds),
    new Map(secondIds.map((id, at) => [id, was.content[at]?.attrs.id ?? id])),
  ]
  // A block that was cut and pasted has another id.
  const secondWords = new Set(was.content.map(wordsOf).filter(Boolean))
  const sideOf = (block: DocNode): number => {
    if (ofFirst.has(block.attrs.id)) return -1
    return Number(oldIds.has(block.attrs.id) || secondWords.has(wordsOf(block)))
  }
  let [seam, best, lead] = [doc.content.length, 0, 0]
  for (const [at, block] of [...doc.content.entries()].reverse()) {
    lead += sideOf(block)
    if (lead > best) [seam, best] = [at, lead]
  }
  const tail = doc.content.slice(seam).map((block) => withId(block, oldIds.get(block.attrs.id) ?? block.attrs.id))
  const head = doc.content.slice(0, seam)
  const present = new Set(idsOf(head))
  return {
    first: docOfBlocks([...head, ...blanks.filter(({ attrs }) => !present.has(attrs.id))]),
    second: tail.length > 0 ? docOfBlocks(tail) : was,
  }
}
