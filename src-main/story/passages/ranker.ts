import { sentenceSpans } from '@shared/prose/sentences'
import { shortlist } from './shortlist'
import { eachTerm } from './terms'
import type { TextIndex } from './text-index'

export { indexText, type TextIndex } from './text-index'

export interface Found<Source> {
  source: Source
  /** Whole sentences: `source.index.text.slice(from, to)`. */
  text: string
  from: number
  to: number
  score: number
}

export interface Wanted {
  limit: number
  /** Of one passage, in characters. */
  length: number
}

interface Hit {
  term: number
  weight: number
  /** The place among the hits where this term last stood, or -1. */
  previous: number
  from: number
  to: number
}

const termLimit = 240
const shortlisted = 32
/** What words lose by being a whole passage's length apart. */
const looseness = 0.35
/** A passage is given only if it scores this share of the best one. */
const leastShare = 0.4
/** What a term still counts once a passage that holds it is chosen, so that each beat gets its turn. */
const spent = 0.5

/** The run of hits within `length` that holds the most weight, each term counted once. A tight run counts for more. */
function densest(hits: readonly Hit[], length: number) {
  let best = { score: 0, from: 0, to: 0 }
  for (const [start, { from }] of hits.entries()) {
    let weight = 0
    for (let at = start, hit = hits[at]; hit && hit.to - from <= length; hit = hits[++at]) {
      if (hit.previous >= start) continue
      weight += hit.weight
      const score = weight * (1 - (looseness * (hit.to - from)) / length)
      if (score > best.score) best = { score, from, to: hit.to }
    }
  }
  const terms = new Set(hits.filter(({ from, to }) => from >= best.from && to <= best.to).map(({ term }) => term))
  return Object.assign(best, { terms })
}

/** Widens a range to whole sentences, and then by its neighbours while it stays within `length`. */
function widened(text: string, range: { from: number; to: number }, length: number) {
  const offset = Math.max(0, range.from - length)
  const spans = sentenceSpans(text.slice(offset, range.to + length))
  let first = spans.findIndex(({ to }) => offset + to > range.from)
  let last = spans.findLastIndex(({ from }) => offset + from < range.to)
  const fits = (a: number, b: number) => (spans[b]?.to ?? Infinity) - (spans[a]?.from ?? -Infinity) <= length
  for (let grown = true; grown;) {
    const before = last - first
    if (fits(first, last + 1)) last++
    if (fits(first - 1, last)) first--
    grown = last - first > before
  }
  return { from: offset + (spans[first]?.from ?? 0), to: offset + (spans[last]?.to ?? 0) }
}

/**
 * The passages that share the most telling words with `query`, the best first. The result depends on nothing but
 * these sources and their order: where scores tie, the source listed first wins.
 */
export function findPassages<Source extends { index: TextIndex }>(
  sources: readonly Source[],
  query: string,
  { limit, length }: Wanted,
): Found<Source>[] {
  const terms = new Map<number, number>()
  eachTerm(query, (term, _, __, weight) => terms.size < termLimit && terms.set(term, weight))
  const { stretches, weights } = shortlist(sources, terms, Math.max(shortlisted, limit * 8))

  // The shortlist is a guess, so its stretches are read.
  const rivals = stretches.flatMap(({ source: at, cell }) => {
    const source = sources[at]
    if (!source) return []
    const { text, starts } = source.index
    const start = starts[cell] ?? 0
    const hits: Hit[] = []
    const lastAt = new Map<number, number>()
    eachTerm(text.slice(start, (starts[cell + 2] ?? text.length) + 1), (term, from, to) => {
      const weight = weights.get(term)
      if (!weight) return
      hits.push({ term, weight, previous: lastAt.get(term) ?? -1, from: start + from, to: start + to })
      lastAt.set(term, hits.length - 1)
    })
    return Object.assign(densest(hits, length), { source })
  })

  const weightOf = (some: number[]) => some.reduce((sum, term) => sum + (weights.get(term) ?? 0), 0)
  const chosen: Found<Source>[] = []
  const overlaps = (rival: (typeof rivals)[number]) =>
    chosen.some(({ source, from, to }) => source === rival.source && from < rival.to && to > rival.from)
  while (chosen.length < limit) {
    const [next] = rivals.filter((rival) => rival.score > 0 && !overlaps(rival)).sort((a, b) => b.score - a.score)
    if (!next || next.score < (chosen[0]?.score ?? 0) * leastShare) break
    const { source, score } = next
    const { from, to } = widened(source.index.text, next, length)
    const text = source.index.text.slice(from, to)
    const repeated = chosen.some((other) => other.text === text)
    next.score = 0
    if (repeated) continue
    chosen.push({ source, score, from, to, text })
    for (const rival of rivals) {
      const terms = [...rival.terms]
      const shared = weightOf(terms.filter((term) => next.terms.has(term)))
      if (shared > 0) rival.score *= 1 - ((1 - spent) * shared) / weightOf(terms)
    }
  }
  return chosen
}
