import { DomHandler, DomUtils, Parser } from 'htmlparser2'
import { sceneBreakText, type Span } from '@shared/prose/document'
import { boxed, boxStyle, brokenIntoLines, lineOf, tableOf, checksum, type Line, type FileContent } from '../lines'
import { damaged, type ZipEntries } from './zip'
import { elementsById, inherited, valueAt, WordStyles } from './docx-styles'
import { isElement, named, textAt, xmlAt, type Element } from './xml'

/** Properties, text that a tracked change removed, and the second copy of a text box. */
const notText = /^(?:w:(?:pPr|rPr|del|moveFrom)|mc:Fallback)$/
const characters: Record<string, string> = { 'w:tab': '\t', 'w:br': '\n', 'w:cr': '\n', 'w:noBreakHyphen': '-' }
const markNames = [
  ['bold', 'w:b'],
  ['italic', 'w:i'],
] as const

/** The outermost elements below `parent` that pass the test. */
const outermost = (parent: Element, test: (name: string) => boolean): Element[] =>
  parent.children
    .filter(isElement)
    .flatMap((child) => (notText.test(child.name) ? [] : test(child.name) ? child : outermost(child, test)))

const plain = (text: string): Span => ({ type: 'text', text })
const isBlock = (name: string) => name === 'w:p' || name === 'w:tbl'
const checksumOf = (element: Element) => checksum(DomUtils.textContent(outermost(element, (name) => name === 'w:t')))

const runTogether = (lines: readonly Line[]): Span[] =>
  lines.flatMap(({ text, spans }) =>
    text.trim() ? [...(spans ?? [plain(text.replace(/\s+/g, ' '))]), plain(' ')] : [],
  )

/** Word turns a typed `***` into a border under an empty paragraph. */
const isRuled = (paragraph: Element) => !/nil|none/.test(valueAt(paragraph, 'w:pPr', 'w:pBdr', 'w:bottom') ?? 'none')

class WordReader {
  readonly content = { lines: Array<Line>(), checksum: 0, pictures: 0, mayWrap: true }
  readonly #styles
  readonly #notes
  #noteCount = 0

  constructor(zip: ZipEntries) {
    this.#styles = new WordStyles(zip)
    this.#notes = new Map(
      ['footnote', 'endnote'].map((kind) => [
        `w:${kind}Reference`,
        elementsById(zip, `word/${kind}s.xml`, kind, 'w:id'),
      ]),
    )
  }

  /** Takes one child of the document's body. */
  add(element: Element): void {
    this.content.checksum += checksumOf(element)
    for (const line of isBlock(element.name) ? this.#block(element) : this.#blocksIn(element))
      this.content.lines.push(line)
  }

  #blocksIn = (parent: Element): Line[] => outermost(parent, isBlock).flatMap((block) => this.#block(block))

  #block(block: Element): Line[] {
    if (block.name === 'w:p') return this.#paragraph(block)
    const rows = outermost(block, (name) => name === 'w:tr').map((row) =>
      outermost(row, (name) => name === 'w:tc').flatMap((cell) => {
        const columns = Math.min(Number(valueAt(cell, 'w:tcPr', 'w:gridSpan')) || 1, 50)
        return [this.#blocksIn(cell), ...Array.from({ length: columns - 1 }, (): Line[] => [])]
      }),
    )
    return rows.some(({ length }) => length > 1) ? [tableOf(rows.map((cells) => cells.map(runTogether)))] : rows.flat(2)
  }

  /** A span for text that Word generates, such as a list's number. The checksum must count it too. */
  #generated(text: string): Span {
    this.content.checksum += checksum(text)
    return plain(text)
  }

  /** A paragraph, then its text boxes and notes. */
  #paragraph(paragraph: Element): Line[] {
    const cascade = this.#styles.cascade(paragraph)
    const spans = [this.#generated(this.#styles.nextLabel(cascade))]
    const after: Line[] = []
    const visit = (parent: Element, outer: Span['marks']): void => {
      for (const child of parent.children.filter(isElement).filter(({ name }) => !notText.test(name))) {
        const { name } = child
        const text = name === 'w:t' ? DomUtils.textContent(child).replaceAll('\n', ' ') : characters[name]
        const note = this.#notes.get(name)?.get(child.attribs['w:id'])
        if (text) spans.push({ type: 'text', text, marks: outer })
        else if (isBlock(name)) after.push(...this.#block(child))
        else if (note) {
          // A note is read once, even if it refers to itself.
          this.#notes.get(name)?.delete(child.attribs['w:id'])
          const mark = `[${++this.#noteCount}]`
          spans.push(this.#generated(mark))
          this.content.checksum += checksumOf(note)
          after.push(lineOf([this.#generated(mark), ...runTogether(this.#blocksIn(note))]))
        } else {
          if (name === 'a:blip' || name === 'v:imagedata') this.content.pictures++
          visit(child, name === 'w:r' ? marksOf([...this.#styles.cascade(child), ...cascade.slice(1)]) : outer)
        }
      }
    }
    visit(paragraph, undefined)

    const level = this.#styles.headingLevel(cascade)
    const text = lineOf(spans).text.replaceAll('\n', ' ')
    if (!text.trim()) return [{ text: isRuled(paragraph) ? sceneBreakText : '' }, ...after]
    const lines = level ? [{ text, level }] : brokenIntoLines(spans)
    return [...(inherited(cascade, 'w:name') === boxStyle ? lines.map(boxed) : lines), ...after]
  }
}

const marksOf = (cascade: readonly Element[]): Span['marks'] =>
  markNames.flatMap(([type, name]) => (/^(?:true|1|on)$/.test(inherited(cascade, 'w:rPr', name) ?? '') ? { type } : []))

/** Each block is read and let go as the parser passes it: a long book's whole tree takes gigabytes. */
export function readDocx(zip: ZipEntries): FileContent {
  const main = named('Relationship', xmlAt(zip, '_rels/.rels')).find(({ attribs }) =>
    attribs.Type?.endsWith('/officeDocument'),
  )
  const xml = textAt(zip, main?.attribs.Target?.replace(/^\//, '') ?? 'word/document.xml')
  if (!/<\/w:document>\s*$/.test(xml.slice(-100))) throw damaged('it holds no whole Word document')
  const reader = new WordReader(zip)
  const handler = new DomHandler(null, { xmlMode: true }, (element) => {
    if (!element.parent || !isElement(element.parent) || element.parent.name !== 'w:body') return
    if (!notText.test(element.name)) reader.add(element)
    DomUtils.removeElement(element)
  })
  new Parser(handler, { xmlMode: true }).end(xml)
  return reader.content
}
