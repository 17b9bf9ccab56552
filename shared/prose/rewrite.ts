import { docFromText, fullText, isNote, plainText, type Doc } from './document'

/** Offsets into one paragraph's text. */
export interface Replacement {
  from: number
  to: number
  text: string
}

export const replacedIn = (text: string, replacements: readonly Replacement[]): string =>
  replacements.reduceRight((done, { from, to, text }) => done.slice(0, from) + text + done.slice(to), text)

interface Tree {
  type: string
  text?: string
  content?: Tree[]
}

function rewriteNode(node: Tree, find: (paragraph: string) => Replacement[]): Tree {
  const { content } = node
  if (!content) return node
  if (content.some(({ text }) => text === undefined))
    return { ...node, content: content.map((child) => rewriteNode(child, find)) }

  const replacements = find(content.map(({ text }) => text).join(''))
  let start = 0
  const spans = content.map((span) => {
    const offset = start
    start += span.text?.length ?? 0
    // A replacement that runs over several spans goes into the first.
    const text = replacements
      .filter(({ from, to }) => from < start && to > offset)
      .reduceRight(
        (done, { from, to, text }) =>
          done.slice(0, Math.max(0, from - offset)) + (from >= offset ? text : '') + done.slice(to - offset),
        span.text ?? '',
      )
    return { ...span, text }
  })
  return { ...node, content: spans.filter(({ text }) => text) }
}

/** Makes replacements in each paragraph, keeping ids and marks. */
export const rewriteWords = (doc: Doc, find: (paragraph: string) => Replacement[]): Doc => rewriteNode(doc, find) as Doc

/** A document of these blocks; with none, an empty one. */
export const docOfBlocks = (content: Doc['content']): Doc =>
  content.length > 0 ? { type: 'doc', content } : docFromText('')

/** `doc` with the author's notes of `old` that it lacks, each after the block that it followed, or else at the end. */
export function keepingNotes(old: Doc, doc: Doc): Doc {
  const content = [...doc.content]
  const placeOf = (block: Doc['content'][number]) => content.findIndex(({ attrs }) => attrs.id === block.attrs.id)
  const lastOfStory = old.content.findLastIndex((block) => blockText(block))
  const wordsOf = (note: Doc['content'][number]) => fullText({ type: 'doc', content: [note] })
  const moved = new Set(doc.content.filter(isNote).map(wordsOf).filter(Boolean))
  old.content.forEach((block, at) => {
    if (!isNote(block) || placeOf(block) >= 0 || moved.has(wordsOf(block))) return
    const previous = old.content[at - 1]
    const closing = at > lastOfStory || (previous && placeOf(previous) < 0)
    content.splice(closing ? content.length : previous ? placeOf(previous) + 1 : 0, 0, block)
  })
  return { type: 'doc', content }
}

export const blockText = (block: Doc['content'][number]): string => plainText({ type: 'doc', content: [block] })
