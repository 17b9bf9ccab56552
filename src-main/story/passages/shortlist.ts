import { derived } from '../../store/derived'
import { cellsInSheet, lookUp, type NumberedSheet, type Sheet, type TextIndex } from './text-index'

/** Two cells in a row of one of the texts, starting at `cell`. */
export interface Stretch {
  source: number
  cell: number
  score: number
}

/** A term that is in this share of all cells tells nothing. */
const commonShare = 0.4
/** The rarest terms are credited first, up to so many cells in all. The rest count only once a stretch is read. */
const cellsCredited = 30_000
/** A review asks about each of its people, in much the same words. */
const cellsRemembered = 500_000

/** Gives the cells that may hold a term. */
function finderIn(sheets: readonly NumberedSheet[], cellCount: number): (term: number) => Int32Array {
  const known = new Map<number, Int32Array>()
  let room = new Int32Array()
  return (term) => {
    const remembered = known.get(term)
    if (remembered) return remembered
    if (room.length < cellCount) {
      room = new Int32Array(Math.min(cellsRemembered, 16 * cellCount) + cellCount)
      known.clear()
    }
    const cells = room.subarray(0, lookUp(sheets, term, room))
    room = room.subarray(Math.max(1, cells.length))
    known.set(term, cells)
    return cells
  }
}

/** Numbers the cells of these texts in order. Before each text one number is left out, so no stretch spans two. */
const layoutOf = derived((sources: readonly { index: TextIndex }[]) => {
  const numbered = new Map<Sheet, Int32Array>()
  const firsts: number[] = []
  let next = 0
  for (const { index } of sources) {
    firsts.push(++next)
    const end = next + index.starts.length
    for (const [nth, sheet] of index.sheets.entries()) {
      const numbers = numbered.get(sheet) ?? new Int32Array(cellsInSheet).fill(-1)
      numbered.set(sheet, numbers)
      for (let bit = nth === 0 ? index.firstBit : 0; bit < cellsInSheet && next < end; bit++) numbers[bit] = next++
    }
  }
  const sheets = Array.from(numbered, ([sheet, numbers]): NumberedSheet => ({ sheet, numbers }))
  const scratch = { scores: new Float64Array(next), credited: new Int16Array(next) }
  return { firsts, cellCount: next - sources.length, cellsWith: finderIn(sheets, next), ...scratch }
})

/**
 * Weighs each term by its rarity in these texts, and finds the `size` stretches that seem to hold the most weight.
 * Of two that tie, the one in the text listed first wins.
 */
export function shortlist(sources: readonly { index: TextIndex }[], terms: ReadonlyMap<number, number>, size: number) {
  const { firsts, cellCount, cellsWith, scores, credited } = layoutOf(sources)
  scores.fill(0)
  credited.fill(0)
  const weights = new Map<number, number>()
  const rarestFirst = Array.from(terms, ([term, own]) => ({ term, own, cells: cellsWith(term) }))
  let allowance = cellsCredited
  for (const { term, own, cells } of rarestFirst.sort((a, b) => a.cells.length - b.cells.length)) {
    const weight = own * Math.max(0, Math.log((commonShare * cellCount + 2) / (cells.length + 0.5)))
    const nth = weights.set(term, weight).size
    if (weight === 0 || allowance <= 0) continue
    allowance -= cells.length
    // A cell lies in the stretch that it starts and in the one before, and a stretch counts each term once.
    for (let at = 0; at < 2 * cells.length; at++) {
      const stretch = (cells[at >> 1] ?? 0) - (at & 1)
      if (credited[stretch] !== nth) scores[stretch] = (scores[stretch] ?? 0) + weight
      credited[stretch] = nth
    }
  }

  const best: Stretch[] = []
  let least = 0
  for (let source = 0; source < firsts.length; source++) {
    const [from = 0, to = scores.length + 1] = [firsts[source], firsts[source + 1]]
    for (let stretch = from; stretch < to - 1; stretch++) {
      const score = scores[stretch] ?? 0
      if (score <= least) continue
      best.splice(best.findLastIndex((other) => other.score >= score) + 1, 0, { source, cell: stretch - from, score })
      best.length = Math.min(best.length, size)
      least = best[size - 1]?.score ?? 0
    }
  }
  return { stretches: best, weights }
}
