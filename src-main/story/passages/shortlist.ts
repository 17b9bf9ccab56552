import { firstPassing } from '@shared/bisect'
import { groupBy } from '@shared/group-by'
import { derived } from '../../store/derived'
import type { Layout, Place, Sources } from './layout'
import { readerOf, type WeighedSign } from './signs'

/** The weightiest signs are credited first, up to so many cells in all. The rest count only once a cell is read. */
const cellsCredited = 40_000
/** What a sign is worth to the cell before its own, to its own, and to the two after. */
const spread = { word: [0.3, 1, 0.3], name: [0.3, 1, 0.75, 0.55] }

/** For each cell its score; and since a clue counts once there, by its weightiest sign, which last counted and for what. */
class Scores {
  readonly totals: Float32Array
  readonly #latestClue: Int16Array
  readonly #latestWeight: Float32Array

  constructor(size: number) {
    this.totals = new Float32Array(size)
    this.#latestClue = new Int16Array(size)
    this.#latestWeight = new Float32Array(size)
  }

  clear(): void {
    this.totals.fill(0)
    this.#latestClue.fill(-1)
  }

  credit(numbers: Int32Array, shift: number, clue: number, weight: number): void {
    const [totals, latestClue, latestWeight] = [this.totals, this.#latestClue, this.#latestWeight]
    for (let at = 0; at < numbers.length; at++) {
      const cell = (numbers[at] ?? 0) + shift
      const had = latestClue[cell] === clue ? (latestWeight[cell] ?? 0) : 0
      if (weight <= had) continue
      totals[cell] = (totals[cell] ?? 0) + weight - had
      latestClue[cell] = clue
      latestWeight[cell] = weight
    }
  }
}

/** A long book's take a megabyte, so its searches share them. */
const scoresFor = derived((layout: Layout) => new Scores(layout.size))

/** The numbers of the `size` highest of these scores above 0. Of two that tie, the earlier wins. */
function highest(scores: Float32Array, size: number): number[] {
  const best: number[] = []
  for (let number = 0, least = 0; number < scores.length; number++) {
    const score = scores[number] ?? 0
    if (score <= least) continue
    best.splice(
      firstPassing(best.length, (at) => (scores[best[at] ?? 0] ?? 0) < score),
      0,
      number,
    )
    if (best.length > size) best.pop()
    if (best.length === size) least = scores[best.at(-1) ?? 0] ?? 0
  }
  return best
}

/**
 * The `size` cells that seem to hold the most weight, by the index alone. `favoured` gives more to all the cells of
 * some texts. Of two that tie, the one in the text listed first wins.
 */
export function shortlist(
  layout: Layout,
  signs: readonly WeighedSign[],
  favoured: ReadonlyMap<number, number>,
  size: number,
): Place[] {
  let allowance = cellsCredited
  const credited = signs
    .toSorted((a, b) => b.weight - a.weight)
    .filter(({ count }, at) => (at === 0 || count <= allowance) && (allowance -= count) > -Infinity)

  const scores = scoresFor(layout)
  scores.clear()
  for (const { clue, isName, weight, cells } of [...groupBy(credited, ({ clue }) => clue).values()].flat()) {
    const numbers = layout.numbersOf(cells)
    for (const [nth, part] of (isName ? spread.name : spread.word).entries())
      scores.credit(numbers, nth - 1, clue, weight * part)
  }
  const { totals } = scores
  for (const [source, more] of favoured) {
    const [from, to] = layout.numbersIn(source)
    for (let number = from; number < to; number++) totals[number] = (totals[number] ?? 0) + more
  }
  layout.clearGaps(totals)
  return highest(totals, size).map((number) => layout.placeOf(number))
}

/** Where a name first or last stands. */
export interface Landmark {
  source: number
  offset: number
  sign: WeighedSign
  end: 'first' | 'last'
}

/** The index marks some cells by chance, so up to so many are read for each end. */
const cellsTried = 200

/** The first and the last place of each name, by the fullest sign that the texts have of it. */
export function landmarksOf(layout: Layout, sources: Sources, signs: readonly WeighedSign[]): Landmark[] {
  const fullest = signs.filter(({ isName, faint, clue }, at) => isName && !faint && signs[at - 1]?.clue !== clue)
  return fullest.flatMap((sign) => {
    const [read, numbers] = [readerOf([sign]), layout.numbersOf(sign.cells)]
    return (['first', 'last'] as const).flatMap((end) => {
      const step = end === 'first' ? 1 : -1
      for (let tried = 0, passed = -Infinity; tried < Math.min(cellsTried, numbers.length); tried++) {
        let next = Infinity
        for (const number of numbers) if (number * step > passed && number * step < next) next = number * step
        const { source, cell } = layout.placeOf((passed = next) * step)
        const { text = '', starts = [] } = sources[source]?.index ?? {}
        const { hits, offsets } = read(text, starts[cell], starts[cell + 1])
        const hit = hits.at(end === 'first' ? 0 : -1)
        if (hit) return { source, offset: offsets[hit.at] ?? 0, sign, end }
      }
      return []
    })
  })
}
