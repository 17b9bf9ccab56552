import { eachTerm } from './terms'

// A text is cut into cells of equally many terms, and each cell has a Bloom filter. Sixteen filters lie side by side
// in a sheet, a bit each in every row, so that three reads tell which of sixteen cells may hold a term.

export const cellsInSheet = 16
const termsInCell = 176
const rows = 4096

/** It depends on its own text alone. */
export interface TextIndex {
  text: string
  /** Where each cell starts. */
  starts: number[]
  sheets: Uint16Array[]
}

const bitsInByte = Uint8Array.from({ length: 256 }, (_, byte) => byte.toString(2).replaceAll('0', '').length)

const first = (term: number): number => term & (rows - 1)
const second = (term: number): number => (term >> 9) & (rows - 1)
const third = (term: number): number => (term >> 18) & (rows - 1)

/**
 * `found` has, for each sheet in turn and each term, a bit for every cell that may hold the term; about one in five
 * hundred is set by chance. `counts` has the number of those cells for each term.
 */
export function lookUp(sheets: readonly Uint16Array[], terms: readonly number[]) {
  const found = new Uint16Array(sheets.length * terms.length)
  const counts = new Uint32Array(terms.length)
  const hashes = Int32Array.from(terms)
  let slot = 0
  for (const sheet of sheets) {
    for (let at = 0; at < hashes.length; at++) {
      // With no branch between them, these reads wait for memory all at once.
      const term = hashes[at] ?? 0
      const cells = (sheet[first(term)] ?? 0) & (sheet[second(term)] ?? 0) & (sheet[third(term)] ?? 0)
      found[slot++] = cells
      counts[at] = (counts[at] ?? 0) + (bitsInByte[cells & 255] ?? 0) + (bitsInByte[cells >> 8] ?? 0)
    }
  }
  return { found, counts }
}

export function indexText(text: string): TextIndex {
  const index: TextIndex = { text, starts: [], sheets: [] }
  let sheet = new Uint16Array(0)
  let bit = 0
  let room = 0
  eachTerm(text, (term, from) => {
    if (room-- === 0) {
      const place = (index.starts.push(from) - 1) % cellsInSheet
      if (place === 0) index.sheets.push((sheet = new Uint16Array(rows)))
      bit = 1 << place
      room = termsInCell - 1
    }
    sheet[first(term)] = (sheet[first(term)] ?? 0) | bit
    sheet[second(term)] = (sheet[second(term)] ?? 0) | bit
    sheet[third(term)] = (sheet[third(term)] ?? 0) | bit
  })
  return index
}
