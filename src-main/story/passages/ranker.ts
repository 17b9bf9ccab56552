import { groupBy } from '@shared/group-by'
import type { Range } from '@shared/prose/sentences'
import type { Clue } from './clues'
import { layoutOf, type Place, type Sources } from './layout'
import { unitsIn, type Lead, type Unit } from './scoring'
import { landmarksOf, shortlist } from './shortlist'
import { readerOf, weigh, type WeighedSign } from './signs'
import type { TextIndex } from './text-index'

export { indexText, type TextIndex } from './text-index'

export interface Found<Source> extends Range {
  source: Source
  /** Whole sentences, or clauses of long ones: `source.index.text.slice(from, to)`. */
  text: string
  score: number
}

export interface Wanted {
  /** Of all the passages together, in characters. */
  length: number
  /** A passage takes in the sentences around it, for as long as it stays within this length. */
  widenTo?: number
  /** A passage is given only if it scores this share of the best one. */
  leastShare?: number
  /** Where else to look, given the means to weigh a note by the query's words. */
  leads?: (weighNote: (note: string) => number) => readonly Lead[]
}

/** How many cells are read: more for a longer answer. */
const cellsRead = (length: number): number => Math.min(400, Math.max(48, Math.round(length / 20)))
/** What a word still counts once a passage that holds it is chosen, so that the other words get their turn. */
const spent = 0.94

/** The runs of cells to read in one text. Those that lie close are read as one. */
function runsOf(places: readonly Place[]): [number, number][] {
  const runs: [number, number][] = []
  for (const { cell } of places.toSorted((a, b) => a.cell - b.cell)) {
    const run = runs.at(-1)
    if (run && cell - run[1] <= 3) run[1] = cell
    else runs.push([cell, cell])
  }
  return runs
}

/** The greatest weight of each clue among these signs. */
function weightiest(signs: readonly WeighedSign[]): Map<number, number> {
  const weights = new Map<number, number>()
  for (const { clue, weight } of signs) weights.set(clue, Math.max(weight, weights.get(clue) ?? 0))
  return weights
}

const total = (signs: readonly WeighedSign[]): number => [...weightiest(signs).values()].reduce((a, b) => a + b, 0)

/** The units that are worth reading, by the index, the names' first and last places, and the leads. */
function candidates(sources: Sources, clues: readonly Clue[], wanted: Wanted) {
  const layout = layoutOf(sources)
  const signs = weigh(layout, clues)
  const read = readerOf(signs)
  const weighNote = (note: string) => total(read(note).hits.flatMap(({ sign }) => (sign.isName ? [] : sign)))
  const leads = wanted.leads?.(weighNote) ?? []
  const landmarks = landmarksOf(layout, sources, signs)
  const cellAt = (source: number, offset: number) =>
    Math.max(0, sources[source]?.index.starts.findLastIndex((start) => start <= offset) ?? 0)
  const favoured = new Map(leads.flatMap(({ source, from, weight }) => (from === undefined ? [[source, weight]] : [])))
  const places = [
    ...shortlist(layout, signs, favoured, cellsRead(wanted.length)),
    ...landmarks.flatMap(({ source, offset, end }) =>
      (end === 'first' ? [0, 1] : [0]).map((on) => ({ source, cell: cellAt(source, offset) + on })),
    ),
    ...leads.flatMap(({ source, from }) => (from === undefined ? [] : { source, cell: cellAt(source, from) })),
  ]
  const scoring = { read, clueCount: clues.length, allNames: total(signs.filter(({ isName }) => isName)) }
  const units = [...groupBy(places, ({ source }) => source)]
    .sort(([a], [b]) => a - b)
    .flatMap(([source, some]) => {
      const index = sources[source]?.index
      return index ? runsOf(some).flatMap((run) => unitsIn(source, index, run, scoring, { landmarks, leads })) : []
    })
  return { units: units.filter(({ score }) => score > 0), most: weightiest(signs) }
}

/** A unit with those around it that fit in `room`. One that names no one looks back first, for who is speaking. */
function widened(unit: Unit, room: number, taken: ReadonlyMap<Unit, number>): Unit[] {
  const run = [unit]
  for (let [first, last] = [unit, unit]; ;) {
    const sides = run.every(({ unnamed }) => unnamed) ? [first.before, last.after] : [last.after, first.before]
    const next = sides.find(
      (side) => side && !taken.has(side) && Math.max(last.to, side.to) - Math.min(first.from, side.from) <= room,
    )
    if (!next) return run
    run.push(next)
    if (next === first.before) first = next
    else last = next
  }
}

/** Takes the best units that fit, each with its score at the time. A sentence that the book repeats is taken once. */
function choose(units: Unit[], most: ReadonlyMap<number, number>, textOf: (unit: Unit) => string, wanted: Wanted) {
  const { length, widenTo = 0, leastShare = 0.15 } = wanted
  const rivals = units.sort((a, b) => b.score - a.score)
  const least = (rivals[0]?.score ?? 0) * leastShare
  const [taken, said, left] = [new Map<Unit, number>(), new Set<string>(), new Map<number, number>()]
  for (let room = length, misfits = 0, at = 0; misfits < 20;) {
    const unit = rivals[at]
    if (!unit || unit.score < least) break
    // A score only falls, so one that still leads once it is worked out again is the best.
    unit.score = unit.words.reduce((sum, { clue, weight }) => sum + weight * (left.get(clue) ?? 1), unit.fixed)
    let place = at
    for (let next; (next = rivals[place + 1]) && next.score > unit.score; rivals[++place] = unit) rivals[place] = next
    if (place > at) continue
    at++
    if (taken.has(unit) || said.has(textOf(unit))) continue
    if (unit.to - unit.from > room) {
      misfits++
      continue
    }
    said.add(textOf(unit))
    for (const each of widened(unit, Math.min(widenTo, room), taken)) {
      taken.set(each, unit.score)
      // One more for the line break, if it is joined to the unit before.
      room -= each.to - each.from + 1
    }
    for (const { clue, weight } of unit.words)
      left.set(clue, (left.get(clue) ?? 1) * (1 - (1 - spent) * Math.min(1, weight / (most.get(clue) ?? 1))))
  }
  return taken
}

/**
 * The passages that hold most of these clues, the best first. None overlaps another. The result depends on nothing
 * but these sources and their order: where scores tie, the source listed first wins.
 */
export function findPassages<Source extends { index: TextIndex }>(
  sources: readonly Source[],
  clues: readonly Clue[],
  wanted: Wanted,
): Found<Source>[] {
  const { units, most } = candidates(sources, clues, wanted)
  const textOf = ({ source, from, to }: Unit) => sources[source]?.index.text.slice(from, to).trim() ?? ''
  const taken = choose(units, most, textOf, wanted)
  const follows = (unit: Unit) => unit.before && taken.has(unit.before) && unit.from - unit.before.to < 2

  const passages: Found<Source>[] = []
  for (const first of taken.keys()) {
    const source = sources[first.source]
    if (!source || follows(first)) continue
    let [last, score] = [first, taken.get(first) ?? 0]
    while (last.after && taken.has(last.after) && follows(last.after))
      score = Math.max(score, taken.get((last = last.after)) ?? 0)
    const text = textOf({ ...first, to: last.to })
    const from = source.index.text.indexOf(text, first.from)
    passages.push({ source, text, from, to: from + text.length, score })
  }
  return passages.sort((a, b) => b.score - a.score)
}
