import nzh from 'nzh/cn'
import type { ZipEntries } from './zip'
import { isElement, named, xmlAt, type Element } from './xml'

const childOf = (parent: Element | undefined, name: string): Element | undefined =>
  parent?.children.find((node): node is Element => isElement(node) && node.name === name)

/** The value of the element down this path. One that has none, such as `<w:i/>`, is on. */
export function valueAt(parent: Element | undefined, ...path: string[]): string | undefined {
  const element = path.reduce(childOf, parent)
  return element && (element.attribs['w:val'] ?? 'true')
}

export function elementsById(
  zip: ZipEntries,
  path: string,
  name: string,
  id: string,
): Map<string | undefined, Element> {
  const elements = zip.has(path) ? named(name, xmlAt(zip, path)) : []
  return new Map(elements.map((element) => [element.attribs[id], element]))
}

/** What a document's styles and lists say of its paragraphs and runs. */
export class WordStyles {
  readonly #styles
  readonly #lists
  readonly #listKinds
  readonly #counts = new Map<string | undefined, number[]>()

  constructor(zip: ZipEntries) {
    this.#styles = elementsById(zip, 'word/styles.xml', 'style', 'w:styleId')
    this.#lists = elementsById(zip, 'word/numbering.xml', 'num', 'w:numId')
    this.#listKinds = elementsById(zip, 'word/numbering.xml', 'abstractNum', 'w:abstractNumId')
  }

  /** A paragraph or a run, then its style, then the styles that this is based on. */
  cascade(element: Element): Element[] {
    const cascade = [element]
    let id = valueAt(element, 'w:pPr', 'w:pStyle') ?? valueAt(element, 'w:rPr', 'w:rStyle')
    for (let style; id && (style = this.#styles.get(id)) && !cascade.includes(style); id = valueAt(style, 'w:basedOn'))
      cascade.push(style)
    return cascade
  }

  headingLevel(cascade: readonly Element[]): number | undefined {
    const outline = inherited(cascade, 'w:pPr', 'w:outlineLvl')
    // Outline level 9 is body text.
    if (outline) return Number(outline) < 9 ? Number(outline) + 1 : undefined
    return Number(/^(?:heading|标题) ?(\d)$/i.exec(inherited(cascade, 'w:name') ?? '')?.[1]) || undefined
  }

  /** The number that Word draws before a paragraph, such as 第三章. Call it once for each, in order. */
  nextLabel(cascade: readonly Element[]): string {
    const listId = inherited(cascade, 'w:pPr', 'w:numPr', 'w:numId')
    const list = listId ? this.#lists.get(listId) : undefined
    if (!list) return ''
    const depth = Number(inherited(cascade, 'w:pPr', 'w:numPr', 'w:ilvl') ?? 0)
    const kindId = valueAt(list, 'w:abstractNumId')
    const levels = named('lvl', this.#listKinds.get(kindId)?.children ?? [])
    const restart = named('startOverride', list)[depth]?.attribs['w:val']
    const counter = restart ? `list ${listId}` : kindId
    const counts = (this.#counts.get(counter) ?? []).slice(0, depth + 1)
    if (!levels[depth]) return ''
    counts[depth] = (counts[depth] ?? Number(restart ?? valueAt(levels[depth], 'w:start') ?? 1) - 1) + 1
    this.#counts.set(counter, counts)

    if (/bullet|none/.test(valueAt(levels[depth], 'w:numFmt') ?? '')) return ''
    const label = (valueAt(levels[depth], 'w:lvlText') ?? '').replace(/%(\d)/g, (_, place: string) => {
      const [count = 1, level] = [counts[Number(place) - 1], levels[Number(place) - 1]]
      return /Counting|chinese|ideograph/.test(valueAt(level, 'w:numFmt') ?? '') ? nzh.encodeS(count) : String(count)
    })
    return label && `${label} `
  }
}

export function inherited(cascade: readonly Element[], ...path: string[]): string | undefined {
  return cascade.map((element) => valueAt(element, ...path)).find((value) => value !== undefined)
}
