import { cellsInSheet, lookUp, type TextIndex } from './text-index'

/** Two cells in a row of one of the texts, starting at `cell`. */
export interface Stretch {
  source: number
  cell: number
  score: number
}

/** Adds `weight` to the score of each of `cells`. */
function credit(scores: Float64Array, cells: number, weight: number): void {
  for (let rest = cells; rest; rest &= rest - 1) {
    const cell = 31 - Math.clz32(rest & -rest)
    scores[cell] = (scores[cell] ?? 0) + weight
  }
}

/** A term that is in this share of all cells tells nothing. */
const commonShare = 0.4

/**
 * Weighs each term by its rarity in these texts, and finds the `size` stretches that seem to hold the most weight.
 * Of two that tie, the one in the text listed first wins.
 */
export function shortlist(indexes: readonly TextIndex[], terms: ReadonlyMap<number, number>, size: number) {
  const hashes = [...terms.keys()]
  const sheets: Uint16Array[] = []
  for (const index of indexes) for (const sheet of index.sheets) sheets.push(sheet)
  const { found, counts } = lookUp(sheets, hashes)
  const cellCount = indexes.reduce((sum, { starts }) => sum + starts.length, 0)
  const rarities = Array.from(counts, (count) => Math.max(0, Math.log((commonShare * cellCount + 2) / (count + 0.5))))
  const weights = hashes.map((term, at) => (terms.get(term) ?? 0) * (rarities[at] ?? 0))

  const best: Stretch[] = []
  const scores = new Float64Array(cellsInSheet)
  const lastCell = scores.length - 1
  let slot = 0
  for (const [source, { sheets: own }] of indexes.entries()) {
    for (let sheet = 0; sheet < own.length; sheet++) {
      scores.fill(0)
      for (let at = 0; at < hashes.length; at++, slot++) {
        const next = sheet + 1 < own.length ? (found[slot + hashes.length] ?? 0) & 1 : 0
        const cells = found[slot] ?? 0
        if (cells | next) credit(scores, cells | (cells >> 1) | (next << lastCell), weights[at] ?? 0)
      }
      for (let cell = 0; cell <= lastCell; cell++) {
        const score = scores[cell] ?? 0
        if (score <= (best[size - 1]?.score ?? 0)) continue
        const place = best.findLastIndex((other) => other.score >= score) + 1
        best.splice(place, 0, { source, cell: sheet * cellsInSheet + cell, score })
        best.length = Math.min(best.length, size)
      }
    }
  }
  return { stretches: best, weights: new Map(hashes.map((term, at) => [term, weights[at] ?? 0])) }
}
