import { isNote, sceneBreakText, spansOf, type Doc, type DocNode } from './document'
import type { Range } from './sentences'

export interface Line extends Range {
  block: DocNode
}

/** A chapter's running prose as one string, a line for each block. Blank lines, notes and tables are left out. */
export interface Prose {
  text: string
  lines: Line[]
}

export function proseOf(doc: Doc): Prose {
  const texts: string[] = []
  const lines: Line[] = []
  for (const block of doc.content) {
    if (block.type === 'table' || isNote(block)) continue
    const words = block.type === 'sceneBreak' ? [sceneBreakText] : spansOf(block).map(({ text }) => text)
    const text = words.join('')
    if (!text.trim()) continue
    const from = (lines.at(-1)?.to ?? -1) + 1
    texts.push(text)
    lines.push({ block, from, to: from + text.length })
  }
  return { text: texts.join('\n'), lines }
}

/** The lines that a range touches. */
export const linesIn = ({ lines }: Prose, range: Range): Line[] =>
  lines.filter(({ from, to }) => from <= range.to && to >= range.from)

/** A passage, with what is needed to find it again after the text around it has changed. */
export interface Anchor {
  passage: string
  blockIds: string[]
  before: string
  after: string
  /** How many times these same words stood in the chapter. */
  twins: number
}

const surroundings = 32
/** A passage of this length is not written twice by chance, so it is recognised without its block or surroundings. */
const distinctive = 16

function placesOf(text: string, passage: string): number[] {
  const places: number[] = []
  for (let at = text.indexOf(passage); at >= 0; at = text.indexOf(passage, at + 1)) places.push(at)
  return places
}

function surroundingsOf({ text }: Prose, { from, to }: Range) {
  return { before: text.slice(Math.max(0, from - surroundings), from), after: text.slice(to, to + surroundings) }
}

/** The anchor of a range of the prose, which must not be empty. */
export function anchorAt(prose: Prose, range: Range): Anchor {
  const passage = prose.text.slice(range.from, range.to)
  const { before, after } = surroundingsOf(prose, range)
  const blockIds = linesIn(prose, range).map(({ block }) => block.attrs.id)
  const twins = placesOf(prose.text, passage).length
  return { passage, blockIds, before: before.toWellFormed(), after: after.toWellFormed(), twins }
}

function agreement(a: string, b: string, from: 'start' | 'end'): number {
  const at = (text: string, index: number) => text.at(from === 'start' ? index : -1 - index)
  let length = 0
  while (length < a.length && at(a, length) === at(b, length)) length++
  return length
}

/**
 * Where the passage now stands, or null if its words have changed. Another copy of the same words is never taken for
 * it.
 */
export function locateAnchor(prose: Prose, anchor: Anchor): Range | null {
  const { passage, blockIds, twins } = anchor
  const places = placesOf(prose.text, passage).map((from) => {
    const range = { from, to: from + passage.length }
    const { before, after } = surroundingsOf(prose, range)
    const agreed = agreement(anchor.before, before, 'end') + agreement(anchor.after, after, 'start')
    return { range, agreed, inOwnBlock: linesIn(prose, range)[0]?.block.attrs.id === blockIds[0] }
  })
  const [best] = places.sort((a, b) => Number(b.inOwnBlock) - Number(a.inOwnBlock) || b.agreed - a.agreed)
  if (!best) return null
  const undisturbed = best.agreed === anchor.before.length + anchor.after.length
  if (places.length < twins) return best.inOwnBlock && undisturbed ? best.range : null
  return best.inOwnBlock || best.agreed >= 4 || passage.length >= distinctive ? best.range : null
}
