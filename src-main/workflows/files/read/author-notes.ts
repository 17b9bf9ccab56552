import { noteLabelOf } from '@shared/prose/notes'
import { lineOf, spansIn, tally, type Line } from '../lines'
import type { Part } from './folder'

function withoutStart(line: Line, length: number): Line {
  let start = 0
  const spans = spansIn(line).flatMap((span) => {
    const text = span.text.slice(Math.max(0, length - start))
    start += span.text.length
    return text ? { ...span, text } : []
  })
  return lineOf(spans)
}

/** Makes a note of each paragraph that is labelled as one. The label goes, and is taken off the tally. */
export function withAuthorsNotes(part: Part): Part {
  const headings = new Set(part.cuts.map(({ at }) => at))
  let labels = 0
  const lines = part.lines.map((line, at): Line => {
    const label = line.rows || line.role || headings.has(at) ? undefined : noteLabelOf(line.text)
    if (!label) return line
    labels += tally(label)
    return { ...withoutStart(line, label.length), role: 'note' }
  })
  return { ...part, lines, tally: part.tally - labels }
}
