import { leastChanges, unitsOf } from './changes'
import { literally } from './finder'
import { replacedIn, type Replacement } from './rewrite'
import type { Range } from './sentences'

/** Whether a change reaches into a stretch. One that only adds to either end of it does not. */
const reaches = ({ from, to }: Range, other: Range): boolean => from < other.to && other.from < to

/** Characters or words that are replaced one for one are so many changes. */
function byUnit(whole: string, change: Replacement): Replacement[] {
  const [old, units] = [unitsOf(whole.slice(change.from, change.to)), unitsOf(change.text)]
  if (old.length !== units.length) return [change]
  let to = change.from
  return old.map(({ length }, at) => ({ from: to, to: (to += length), text: units[at] ?? '' }))
}

/** The smallest changes that correct a text, less those that would alter one of its names. */
export function corrections(text: string, corrected: string, names: readonly Range[]): Replacement[] {
  return leastChanges(text, corrected)
    .flatMap((change) => byUnit(text, change))
    .filter(
      (change) => change.text !== text.slice(change.from, change.to) && !names.some((name) => reaches(change, name)),
    )
}

/** A passage, and what is to stand in its place. */
export interface Mending {
  quote: string
  fix: string | null
}

/** Where `other` would begin in `quote`, if the two overlap: at the longest stretch that they share. */
function shiftOf(quote: string, other: string): number | undefined {
  let [best, longest]: [number | undefined, number] = [undefined, 0]
  for (let shift = 1 - other.length; shift < quote.length; shift++) {
    const shared = other.slice(Math.max(0, -shift), quote.length - shift)
    if (shared.length > longest && quote.startsWith(shared, shift)) [best, longest] = [shift, shared.length]
  }
  return best
}

/** The changes that a mending would make within `quote`. */
function changesIn(quote: string, { quote: other, fix }: Mending): Replacement[] {
  const shift = shiftOf(quote, other)
  if (fix === null || shift === undefined) return []
  return corrections(other, fix, [])
    .map(({ from, to, text }) => ({ from: from + shift, to: to + shift, text }))
    .filter(({ from, to }) => from >= 0 && to <= quote.length)
}

/** In the text's order. Of two changes in one place, the first in the list stays. */
function apart(changes: readonly Replacement[]): Replacement[] {
  const kept: Replacement[] = []
  for (const change of changes)
    if (!kept.some((other) => reaches(change, other) || change.from === other.from)) kept.push(change)
  return kept.sort((a, b) => a.from - b.from)
}

/**
 * A passage and its fix as they read in a text that has taken some of the `offered` corrections. Undefined if the
 * passage has changed in another way, or has all of its own fix.
 */
export function asCorrected(text: string, { quote, fix }: Mending, offered: readonly Mending[]): Mending | undefined {
  const possible = apart(offered.flatMap((each) => changesIn(quote, each)))
  if (possible.length === 0) return undefined
  const eitherWay = possible.map(({ from, to, text: corrected }, at) => {
    const [before, old] = [quote.slice(possible[at - 1]?.to, from), quote.slice(from, to)]
    // The longer wording is tried first, since the other may be the start of it.
    const ways = [`(${literally(corrected)})`, literally(old)]
    return `${literally(before)}(?:${(corrected.length < old.length ? ways.reverse() : ways).join('|')})`
  })
  const groups: (string | undefined)[] | null = new RegExp(
    eitherWay.join('') + literally(quote.slice(possible.at(-1)?.to)),
  ).exec(text)
  if (!groups?.[0]) return undefined
  const taken = possible.filter((_, at) => groups[at + 1] !== undefined)
  const mended = fix && replacedIn(quote, apart([...corrections(quote, fix, []), ...taken]))
  return mended === groups[0] ? undefined : { quote: groups[0], fix: mended }
}
