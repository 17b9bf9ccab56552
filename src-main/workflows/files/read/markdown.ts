import type { Nodes, RootContent } from 'mdast'
import { fromMarkdown } from 'mdast-util-from-markdown'
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table'
import { gfmTable } from 'micromark-extension-gfm-table'
import { sceneBreakText, type Span } from '@shared/prose/document'
import { boxed, brokenIntoLines, tableOf, checksum, type Line, type FileContent } from '../lines'

// In a novel an indent is not code, and a number, a dash or an angle bracket is part of the text.
const notInProse = ['codeIndented', 'list', 'htmlFlow', 'definition', 'autolink']
const options = {
  extensions: [gfmTable(), { disable: { null: notInProse } }],
  mdastExtensions: [gfmTableFromMarkdown()],
}
const metadata = /^---\n(?:[\w-]+:.*\n(?:[ -].*\n)*)+---\n/
const markup = /[*_`\\[&|<]|^\s*[#>~=-]/m

const knownTag = /^<(\/?)(?:(i|em)|(b|strong)|(samp)|br *\/?)>$/i
const tagIn = (node: Nodes) => (node.type === 'html' ? knownTag.exec(node.value) : null)

const wordsIn = (node: Nodes): string =>
  tagIn(node) ? '' : 'value' in node ? node.value : 'children' in node ? node.children.map(wordsIn).join('') : ''

type Marks = NonNullable<Span['marks']>

const withMark = (marks: Marks, type: 'bold' | 'italic', on: boolean): Marks => [
  ...marks.filter((mark) => mark.type !== type),
  ...(on ? [{ type }] : []),
]

function spansOf(node: Nodes, marks: Marks = []): Span[] {
  if (node.type === 'break') return [{ type: 'text', text: '\n' }]
  if ('value' in node) return [{ type: 'text', text: node.value, marks }]
  const type = node.type === 'strong' ? 'bold' : node.type === 'emphasis' ? 'italic' : undefined
  let inner = type ? withMark(marks, type, true) : marks
  return ('children' in node ? node.children : []).flatMap((child): Span[] => {
    const [tag, closes, italic, bold, box] = tagIn(child) ?? []
    if (!tag) return spansOf(child, inner)
    if (box) return []
    if (!italic && !bold) return [{ type: 'text', text: node.type === 'tableCell' ? ' ' : '\n' }]
    inner = withMark(inner, italic ? 'italic' : 'bold', !closes)
    return []
  })
}

function linesIn(node: RootContent): Line[] {
  if (node.type === 'thematicBreak') return [{ text: sceneBreakText }]
  if (node.type === 'blockquote') return node.children.flatMap((child) => [...linesIn(child), { text: '' }])
  if (node.type === 'table') return [tableOf(node.children.map((row) => row.children.map((cell) => spansOf(cell))))]
  const lines = brokenIntoLines(spansOf(node))
  const first = node.type === 'paragraph' ? node.children[0] : undefined
  if (first?.type === 'html' && first.value === '<samp>') return lines.map(boxed)
  if (node.type !== 'heading') return lines
  const { text = '' } = lines.at(-1) ?? {}
  // A rule typed right under a sentence is a scene break, though Markdown reads it as an underline.
  const underlined = node.position?.start.line !== node.position?.end.line
  if (underlined && /[。！？”」]$|\p{Ll} .*\p{Ll}[.!?"]+$/u.test(text) && !/^(?:第|chapter)/i.test(text))
    return [...lines, { text: sceneBreakText }]
  return [...lines.slice(0, -1), { text, level: node.depth }]
}

/** The parser reads about a megabyte a second, so it is given only the passages that hold markup. */
export function readMarkdown(source: string): FileContent {
  const content = { lines: Array<Line>(), checksum: 0, mayWrap: true, pictures: 0 }
  const passages = source.replace(metadata, '').split(/(^```[^`\n]*\n[^`]*^```$)|\n[ \t]*\n/m)
  for (const passage of passages.filter(Boolean)) {
    const root = markup.test(passage) ? fromMarkdown(passage, options) : undefined
    const lines = root ? root.children.flatMap(linesIn) : passage.split('\n').map((text) => ({ text }))
    for (const line of [...lines, { text: '' }]) content.lines.push(line)
    content.checksum += checksum(root ? wordsIn(root) : passage)
    content.pictures += passage.match(/(?<!\\)!\[[^\]]*\]\(/g)?.length ?? 0
  }
  return content
}
