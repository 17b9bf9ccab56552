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

const first = (term: number): number => term & (rows - 1)
const second = (term: number): number => (term >> 9) & (rows - 1)
const third = (term: number): number => (term >> 18) & (rows - 1)

/** A bit for each cell of the sheet that may hold the term. About one in five hundred is set by chance. */
export function cellsWith(sheet: Uint16Array, term: number): number {
  const some = sheet[first(term)] ?? 0
  return some && some & (sheet[second(term)] ?? 0) & (sheet[third(term)] ?? 0)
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
