import { nanoid } from 'nanoid/non-secure'
import { z } from 'zod'
import { countLength, storableText, type Language } from './text'

/** Where text came from. Text with no origin mark was typed. */
const origin = z.object({ kind: z.enum(['pasted', 'imported', 'generated']), candidateId: z.string().nullable() })
export type Origin = z.infer<typeof origin>

const mark = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['bold', 'italic']) }),
  z.object({ type: z.literal('origin'), attrs: origin }),
])
const span = z.object({ type: z.literal('text'), text: storableText.min(1), marks: z.array(mark).optional() })
const attrs = z.object({ id: z.string().regex(/^[\w-]{1,40}$/) })
/** `box` is a system message, and part of the story. `note` is the author speaking: it is not counted or remembered. */
export const paragraphRoles = ['box', 'note'] as const
export type ParagraphRole = (typeof paragraphRoles)[number]
const withRole = attrs
  .extend({ role: z.enum(paragraphRoles).nullish() })
  .overwrite(({ id, role }) => (role ? { id, role } : { id }))
const paragraph = z.object({ type: z.literal('paragraph'), attrs: withRole, content: z.array(span).optional() })
const cell = z.object({ type: z.literal('tableCell'), content: z.array(paragraph).min(1) })
const row = z.object({ type: z.literal('tableRow'), content: z.array(cell).default([]) })
const node = z.discriminatedUnion('type', [
  paragraph,
  z.object({ type: z.literal('sceneBreak'), attrs }),
  z.object({ type: z.literal('table'), attrs, content: z.array(row).min(1) }),
])

/** A chapter's text, as TipTap writes it. */
export const docSchema = z.object({ type: z.literal('doc'), content: z.array(node).min(1) })
export type Doc = z.infer<typeof docSchema>
export type DocNode = Doc['content'][number]
export type Span = z.infer<typeof span>

/** A block's words without their marks: what quotes, counts and models see. */
export interface Block {
  id: string
  text: string
}

export const newBlockId = (): string => nanoid(10)

export const sceneBreakText = '* * *'
export const isSceneBreak = (line: string): boolean => /^(?:[*＊※☆★◇◆_=-]\s*){3,}$/.test(line)

/** The lines that are not blank, without their indents: the page draws its own. */
export function linesOf(text: string): string[] {
  return text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean)
}

/** One block for each line. */
export function docFromText(text: string, from?: Origin): Doc {
  const marks = from && { marks: [{ type: 'origin' as const, attrs: from }] }
  const content = linesOf(text).map((line): DocNode => {
    const attrs = { id: newBlockId() }
    if (isSceneBreak(line)) return { type: 'sceneBreak', attrs }
    return { type: 'paragraph', attrs, content: [{ type: 'text', text: line, ...marks }] }
  })
  return { type: 'doc', content: content.length > 0 ? content : [{ type: 'paragraph', attrs: { id: newBlockId() } }] }
}

export const hasMark = ({ marks }: Span, type: 'bold' | 'italic'): boolean =>
  marks?.some((each) => each.type === type) ?? false

/** A table's rows of cells. A cell's paragraphs are run together, with a space between them. */
export function cellsOf(table: Extract<DocNode, { type: 'table' }>): Span[][][] {
  const space: Span = { type: 'text', text: ' ' }
  return table.content.map((row) =>
    row.content.map((cell) =>
      cell.content.flatMap(({ content = [] }) => (content[0] ? [space, ...content] : [])).slice(1),
    ),
  )
}

export function spansOf(block: DocNode): Span[] {
  if (block.type === 'table') return cellsOf(block).flat(2)
  return block.type === 'paragraph' ? (block.content ?? []) : []
}

const wordsOf = (spans: readonly Span[]): string => spans.map(({ text }) => text).join('')

function textOf(block: DocNode): string {
  if (block.type === 'sceneBreak') return sceneBreakText
  if (block.type === 'paragraph') return wordsOf(spansOf(block))
  const rows = cellsOf(block).map((cells) => cells.map((spans) => wordsOf(spans).trim()).join('\t'))
  return linesOf(rows.join('\n')).join('\n')
}

export const isNote = (block: DocNode): boolean => block.type === 'paragraph' && block.attrs.role === 'note'

const storyOf = (doc: Doc): DocNode[] => doc.content.filter((block) => !isNote(block))

/** The blocks of the story that hold anything, in order. */
export function blocksOf(doc: Doc): Block[] {
  return storyOf(doc)
    .map((block) => ({ id: block.attrs.id, text: textOf(block) }))
    .filter(({ text }) => text.trim())
}

/** One line for each block or table row, without its indent. `docFromText` reads it back to the same plain text. */
export function plainText(doc: Doc): string {
  return blocksOf(doc)
    .map(({ text }) => text.trim())
    .join('\n')
}

/** Like `plainText`, with the author's notes in their places, each after a tab. Null for a text with no notes. */
export function notedText(doc: Doc): string | null {
  if (!doc.content.some((block) => isNote(block) && textOf(block).trim())) return null
  const lines = doc.content.flatMap((block) => {
    const text = textOf(block).trim()
    return text ? `${isNote(block) ? '\t' : ''}${text}` : []
  })
  return lines.join('\n')
}

export const fullText = (doc: Doc): string => notedText(doc) ?? plainText(doc)

/** The plain text that loose text would have as a chapter. */
export const tidyText = (text: string): string => plainText(docFromText(text))

export function appendDoc(doc: Doc, addition: Doc): Doc {
  const lastFilled = doc.content.findLastIndex((block) => textOf(block).trim())
  return { type: 'doc', content: [...doc.content.slice(0, lastFilled + 1), ...addition.content] }
}

export interface OriginShare {
  origin: Origin['kind'] | 'typed'
  candidateId: string | null
  length: number
}

/** What each span adds to the length. A word that runs over two spans counts once, for the first. */
function counted(block: DocNode, language: Language): { marks: Span['marks']; length: number }[] {
  const runs = block.type === 'table' ? cellsOf(block).flat() : [spansOf(block)]
  return runs.flatMap((spans) => {
    let lastWord = ''
    return wordsOf(spans).trim() === sceneBreakText
      ? []
      : spans.map(({ text, marks }) => {
          const length = countLength(lastWord + text, language) - countLength(lastWord, language)
          if (language === 'en') lastWord = (lastWord + text).slice((lastWord + text).lastIndexOf(' ') + 1)
          return { marks, length }
        })
  })
}

/** How much of the story came from where: one share for each origin and candidate. They add up to its length. */
export function originShares(doc: Doc, language: Language): OriginShare[] {
  const shares = new Map<string, OriginShare>()
  for (const { marks, length } of storyOf(doc).flatMap((block) => counted(block, language))) {
    const from = marks?.find((each) => each.type === 'origin')?.attrs
    const key = `${from?.kind ?? ''}/${from?.candidateId ?? ''}`
    const share = shares.get(key) ?? {
      origin: from?.kind ?? 'typed',
      candidateId: from?.candidateId ?? null,
      length: 0,
    }
    share.length += length
    shares.set(key, share)
  }
  return [...shares.values()]
}
