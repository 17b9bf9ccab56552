import { DomUtils, ElementType, parseDocument } from 'htmlparser2'
import { sceneBreakText, type Span } from '@shared/prose/document'
import { boxClass } from '@shared/prose/html'
import { storable } from '@shared/prose/text'
import { boxed, lineOf, tableOf, checksum, type Line, type FileContent } from '../lines'
import { isElement, type Element, type Node } from './xml'

type Marks = NonNullable<Span['marks']>

const blocks =
  /^(?:p|div|h[1-6]|li|d[dt]|blockquote|section|article|aside|header|footer|figure|figcaption|caption|pre|tr|t[dh]|table|center|nav|br|hr)$/
const notText = /^(?:head|script|style|rp)$/

/** A line end in markup is a space, but not between Chinese characters. */
const collapsed = (text: string): string =>
  storable(text).replace(/[ \t\r\n]+/g, (space: string, at: number, all: string) => {
    if (!/[\r\n]/.test(space)) return space
    return /^[\u2E80-\uFFEF]{2}$/.test(all.charAt(at - 1) + all.charAt(at + space.length)) ? '' : ' '
  })

function marksIn({ name, attribs }: Element, outer: Marks, italicClasses: ReadonlySet<string>): Marks {
  const { style = '', class: classes = '' } = attribs
  const italic =
    /^(?:i|em|cite)$/.test(name) ||
    /font-style:\s*italic/.test(style) ||
    classes.split(' ').some((each) => italicClasses.has(each))
  const bold = /^(?:b|strong)$/.test(name) || /font-weight:\s*bold/.test(style)
  const types = (['bold', 'italic'] as const).filter(
    (type) => (type === 'bold' ? bold : italic) || outer.some((mark) => mark.type === type),
  )
  return types.map((type) => ({ type }))
}

/** `anchors` gives the line at which each element with an id starts. */
export function readHtml(
  html: string,
  italicClasses: ReadonlySet<string> = new Set(),
): FileContent & { anchors: Map<string, number> } {
  const root = parseDocument(html.replace(/<\?xml[^>]*>/, ''), { recognizeSelfClosing: true, recognizeCDATA: true })
  for (const element of DomUtils.findAll(({ name }) => notText.test(name), root.children))
    DomUtils.removeElement(element)
  const lines: Line[] = []
  const anchors = new Map<string, number>()
  let open: Span[] = []
  let pictures = 0

  const taken = () => open.splice(0)
  function endLine(): void {
    const line = lineOf(taken())
    if (line.text.trim()) lines.push(line)
  }
  /** The spans of an element that is read as one line, whatever blocks it holds. */
  function flat(element: Element, marks: Marks): Span[] {
    open = []
    for (const child of element.children) visit(child, marks, true)
    return taken()
  }
  function visitTable(table: Element, marks: Marks): boolean {
    const rows = DomUtils.getElementsByTagName('tr', table).map((row) => row.children.filter(isElement))
    const cells = rows.flat()
    const isLayout =
      rows.every(({ length }) => length < 2) ||
      DomUtils.existsOne(({ name }) => /^(?:table|h[1-6])$/.test(name), table.children)
    const captions = DomUtils.getElementsByTagName('caption', table)
    if (isLayout || checksum(DomUtils.textContent([...captions, ...cells])) !== checksum(DomUtils.textContent(table)))
      return false
    for (const caption of captions) visit(caption, marks, false)
    const spanned = (cell: Element) =>
      Array.from({ length: Math.min(Number(cell.attribs.colspan) || 1, 50) - 1 }, (): Span[] => [])
    lines.push(tableOf(rows.map((row) => row.flatMap((cell) => [flat(cell, marks), ...spanned(cell)]))))
    return true
  }
  function visit(node: Node, outer: Marks, inOneLine: boolean): void {
    if (node.type === ElementType.Text) {
      const preformatted = !inOneLine && node.parent?.type === ElementType.Tag && node.parent.name === 'pre'
      if (preformatted)
        lines.push(
          lineOf(taken()),
          ...storable(node.data)
            .split('\n')
            .map((text) => ({ text })),
        )
      else open.push({ type: 'text', text: collapsed(node.data), marks: outer })
    } else if (!isElement(node)) {
      if ('children' in node) for (const child of node.children) visit(child, outer, inOneLine)
    } else {
      const { name, attribs } = node
      const part = () => {
        if (!blocks.test(name)) return
        if (!inOneLine) endLine()
        else if (open.at(-1)?.text.trim()) open.push({ type: 'text', text: ' ' })
      }
      part()
      const anchor = attribs.id ?? attribs.name
      if (anchor) anchors.set(anchor, lines.length)
      if (name === 'img' || name === 'image') pictures++
      const marks = marksIn(node, outer, italicClasses)
      if (!inOneLine && name === 'hr') lines.push({ text: sceneBreakText })
      else if (!inOneLine && /^h[1-6]$/.test(name)) {
        const { text } = lineOf(flat(node, marks))
        if (text.trim()) lines.push({ text: text.trim(), level: Number(name[1]) })
      } else if (!inOneLine && name === 'p' && attribs.class === boxClass) {
        lines.push(boxed(lineOf(flat(node, marks))))
      } else if (inOneLine || name !== 'table' || !visitTable(node, marks)) {
        for (const child of node.children) visit(child, marks, inOneLine)
      }
      part()
    }
  }

  visit(root, [], false)
  endLine()
  return { lines, anchors, pictures, checksum: checksum(storable(DomUtils.textContent(root))) }
}
