import type { Finding, Place } from '@shared/contract/review'
import type { Block } from '@shared/prose/document'
import { locateEvidence } from '@shared/prose/quotes'
import { sentencesOf } from '@shared/prose/sentences'

// How reviewers and local checks make findings. A model's finding is one passage. What code finds is one finding for
// each kind of fault, which lists the places.

export interface NewFinding extends Pick<
  Finding,
  'kind' | 'blocking' | 'message' | 'quote' | 'fix' | 'against' | 'places' | 'callId'
> {
  /** In place of a fix, for a published chapter: how a later one could set it right. */
  remedy?: string | null
}

/** A fault as a model reports it. */
export interface Remark {
  kind: string
  quote: string
  problem: string
  fix: string | null
}

/** A finding that does not block, or null unless the text has the quote. A fix that cannot be applied is left out. */
export function findingOf(blocks: readonly Block[], { kind, quote, problem, fix }: Remark): NewFinding | null {
  const passage = locateEvidence(blocks, quote)
  if (!passage) return null
  const usableFix = passage.replaceable && fix !== passage.text && !fix?.includes('\n') ? fix : null
  return { kind, quote: passage.text, message: problem, fix: usableFix, against: null, blocking: false, places: [] }
}

export const placeOf = (quote: string, more: Partial<Place> = {}): Place => ({
  ...{ quote, about: '', fix: null, against: null, dismissed: false },
  ...more,
})

/** A finding lists no more places than an author would go through. The rest come up as these are mended. */
const mostPlaces = 60

/** The first few, and then the first of each name or word, so that dismissing a frequent one never hides another. */
export function firstFew<Item>(items: readonly Item[], aboutOf: (item: Item) => string = () => ''): Item[] {
  const firsts = new Map(items.toReversed().map((item) => [aboutOf(item), item]))
  return items.filter((item, at) => at < mostPlaces || firsts.get(aboutOf(item)) === item)
}

/** One finding with all these places, or none if there are no places. */
export function findingAt(kind: string, message: string, found: readonly Place[], blocking = false): NewFinding[] {
  const distinct = [...new Map(found.map((place) => [`${place.about}\n${place.quote}`, place])).values()]
  const places = firstFew(distinct, ({ about }) => about)
  const [first] = places
  return first ? [{ kind, message, blocking, places, quote: first.quote, fix: first.fix, against: first.against }] : []
}

/** What a finding about the whole chapter quotes: its last sentence. */
export const closingWords = (text: string): string => sentencesOf(text.slice(-200)).at(-1) ?? text.trim()
