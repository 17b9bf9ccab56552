import { firstPassing } from '@shared/bisect'
import { derived } from '../../store/derived'
import { termsOf, type Phrase } from './terms'
import { cellsInSheet, listOf, lookUp, noCells, type Cells, type Sheet, type TextIndex } from './text-index'

export type Sources = readonly { index: TextIndex }[]

/** A cell of one of the texts. */
export interface Place {
  source: number
  cell: number
}

/** So many numbers are left out between two texts, so that nothing spreads from one to the next. */
const gap = 2

/** The cells of some texts, numbered in reading order. */
export class Layout {
  readonly cellCount: number
  /** Every number is below this, with the gap to spare. */
  readonly size: number
  readonly #sheets: Sheet[]
  readonly #searched: Cells
  readonly #numbers: Int32Array
  readonly #firsts: number[] = []

  constructor(sources: Sources) {
    this.#sheets = [...new Set(sources.flatMap(({ index }) => index.sheets))]
    this.#searched = noCells(this.#sheets)
    this.#numbers = new Int32Array(this.#sheets.length * cellsInSheet)
    const offsets = new Map(this.#sheets.map((sheet, at) => [sheet, at * cellsInSheet]))
    let next = 0
    for (const { index } of sources) {
      this.#firsts.push((next += gap))
      const end = next + index.starts.length
      for (const [nth, sheet] of index.sheets.entries()) {
        const offset = offsets.get(sheet) ?? 0
        for (let bit = offset + (nth === 0 ? index.firstBit : 0); bit < offset + cellsInSheet && next < end; bit++) {
          this.#numbers[bit] = next++
          this.#searched[bit >> 5] = (this.#searched[bit >> 5] ?? 0) | (1 << bit)
        }
      }
    }
    this.cellCount = next - gap * sources.length
    this.size = next + gap
  }

  /** The cells that may hold any of these phrases. */
  cellsWith(phrases: readonly Phrase[]): Cells {
    const found = noCells(this.#sheets)
    for (const phrase of phrases) lookUp(this.#sheets, this.#searched, termsOf(phrase), found)
    return found
  }

  /** In no order. */
  numbersOf(cells: Cells): Int32Array {
    return listOf(cells, this.#numbers)
  }

  /** The number of a text's first cell, and the one after its last. */
  numbersIn(source: number): [from: number, to: number] {
    return [this.#firsts[source] ?? 0, (this.#firsts[source + 1] ?? this.size) - gap]
  }

  /** Sets to 0 what a list has for the numbers that are no cell's. */
  clearGaps(byNumber: Float32Array): void {
    for (const first of this.#firsts) for (let number = first - gap; number < first; number++) byNumber[number] = 0
    byNumber.fill(0, this.size - gap)
  }

  placeOf(number: number): Place {
    const source = firstPassing(this.#firsts.length, (at) => (this.#firsts[at] ?? 0) > number) - 1
    return { source, cell: number - (this.#firsts[source] ?? 0) }
  }
}

export const layoutOf = derived((sources: Sources) => new Layout(sources))
