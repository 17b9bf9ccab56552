import type { PhrasingContent, RootContent } from 'mdast'
import { gfmTableToMarkdown } from 'mdast-util-gfm-table'
import { toMarkdown } from 'mdast-util-to-markdown'
import { cellsOf, hasMark, type DocNode, type Span } from '@shared/prose/document'
import { trimmed } from '../lines'
import { docIn, type Book, type Division } from './book'

const options = { extensions: [gfmTableToMarkdown({ tablePipeAlign: false })] }
const wrappers = [
  { mark: 'bold', type: 'strong', tag: 'strong' },
  { mark: 'italic', type: 'emphasis', tag: 'em' },
] as const

/** Neighbours that share a mark go under one node: Markdown cannot close a mark and open it again at once. */
function nested(spans: readonly Span[], asTags: boolean, depth = 0): PhrasingContent[] {
  const wrapper = wrappers[depth]
  if (!wrapper) return [{ type: 'text', value: spans.map(({ text }) => text).join('') }]
  const runs: { marked: boolean; spans: Span[] }[] = []
  for (const span of spans) {
    const [last, marked] = [runs.at(-1), hasMark(span, wrapper.mark)]
    if (last?.marked === marked) last.spans.push(span)
    else runs.push({ marked, spans: [span] })
  }
  return runs.flatMap((run): PhrasingContent[] => {
    const children = nested(run.spans, asTags, depth + 1)
    if (!run.marked) return children
    if (!asTags) return [{ type: wrapper.type, children }]
    return [{ type: 'html', value: `<${wrapper.tag}>` }, ...children, { type: 'html', value: `</${wrapper.tag}>` }]
  })
}

/** Where bold and italics touch, asterisks can be read more than one way, so tags are written. */
function phrasing(spans: readonly Span[]): PhrasingContent[] {
  const near = (at: number) => spans.slice(Math.max(0, at - 1), at + 2)
  return nested(
    spans,
    spans.some((span, at) => hasMark(span, 'bold') && near(at).some((each) => hasMark(each, 'italic'))),
  )
}

function nodesOf(block: DocNode): RootContent[] {
  if (block.type === 'sceneBreak') return [{ type: 'thematicBreak' }]
  if (block.type === 'paragraph') {
    const children = phrasing(trimmed(block.content ?? []))
    if (children.length === 0) return []
    if (block.attrs.role !== 'box') return [{ type: 'paragraph', children }]
    return [
      {
        type: 'paragraph',
        children: [{ type: 'html', value: '<samp>' }, ...children, { type: 'html', value: '</samp>' }],
      },
    ]
  }
  const cellOf = (spans: Span[]) => ({ type: 'tableCell' as const, children: phrasing(trimmed(spans)) })
  return [
    { type: 'table', children: cellsOf(block).map((cells) => ({ type: 'tableRow', children: cells.map(cellOf) })) },
  ]
}

export function writeMarkdown({ language }: Book, divisions: readonly Division[]): Uint8Array {
  const texts = divisions.map((division) => {
    const { heading: value, level: depth } = division
    const heading: RootContent[] = value ? [{ type: 'heading', depth, children: [{ type: 'text', value }] }] : []
    return toMarkdown(
      { type: 'root', children: [...heading, ...docIn(division, language).content.flatMap(nodesOf)] },
      options,
    )
  })
  return Buffer.from(texts.join('\n'))
}
