import { eachTerm } from './terms'

// A text is cut into cells of equally many terms, and each cell has a Bloom filter. The filters of many texts lie
// side by side in a sheet, a bit each in every row, so that three short reads tell which of its cells may hold a term.

/** Not a power of two, or the rows of one cell would push each other out of the processor's cache. */
const wordsInRow = 80
export const cellsInSheet = wordsInRow * 32
const termsInCell = 176
const rows = 4096

export type Sheet = Int32Array

/** What it says depends on its own text alone. */
export interface TextIndex {
  text: string
  /** Where each cell starts. */
  starts: number[]
  /** Its cells are a run in these, from `firstBit` of the first. */
  sheets: Sheet[]
  firstBit: number
}

const first = (term: number): number => (term & (rows - 1)) * wordsInRow
const second = (term: number): number => first(term >> 9)
const third = (term: number): number => first(term >> 18)

/** A sheet, and for each of its bits the caller's number for that cell, or -1 for a cell that is not searched. */
export interface NumberedSheet {
  sheet: Sheet
  numbers: Int32Array
}

/** Lists in `found` the cells that may hold a term, and gives their count. About one in five hundred is there by chance. */
export function lookUp(sheets: readonly NumberedSheet[], term: number, found: Int32Array): number {
  const [a, b, c] = [first(term), second(term), third(term)]
  let count = 0
  for (const { sheet, numbers } of sheets) {
    for (let word = 0; word < wordsInRow; word++) {
      const bits = (sheet[a + word] ?? 0) & (sheet[b + word] ?? 0) & (sheet[c + word] ?? 0)
      for (let rest = bits; rest; rest &= rest - 1) {
        const cell = numbers[word * 32 + 31 - Math.clz32(rest & -rest)] ?? -1
        if (cell >= 0) found[count++] = cell
      }
    }
  }
  return count
}

/** The sheet that is being filled. A full one is freed with the last index that has cells in it. */
let sheet: Sheet = new Int32Array(0)
let used = cellsInSheet

export function indexText(text: string): TextIndex {
  const index: TextIndex = { text, starts: [], sheets: [], firstBit: used % cellsInSheet }
  let [word, bit, room] = [0, 0, 0]
  eachTerm(text, (term, from) => {
    if (room-- === 0) {
      if (used === cellsInSheet) [sheet, used] = [new Int32Array(rows * wordsInRow), 0]
      if (index.sheets.at(-1) !== sheet) index.sheets.push(sheet)
      index.starts.push(from)
      ;[word, bit, room] = [used >> 5, 1 << used++, termsInCell - 1]
    }
    sheet[first(term) + word] = (sheet[first(term) + word] ?? 0) | bit
    sheet[second(term) + word] = (sheet[second(term) + word] ?? 0) | bit
    sheet[third(term) + word] = (sheet[third(term) + word] ?? 0) | bit
  })
  return index
}
