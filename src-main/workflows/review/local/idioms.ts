import type { Place } from '@shared/contract/review'
import list from '../../../../resources/words/idioms.json'
import { simplified } from '../../../story/passages/terms'
import { PairIndex } from './pair-index'
import { loadSoundsAlike } from './sounds'
import { overlapping, placeAt, type Span } from './spots'

/** One wrong character leaves an idiom's first pair or its last standing. */
function indexIdioms() {
  const idioms = list.idioms.split(' ')
  const byPair = new PairIndex()
  for (const idiom of idioms) for (const at of [0, 2]) byPair.add(idiom, at, at + 1)
  return { byPair, words: new Set([...idioms, ...list.others.split(' ')]) }
}
let index: ReturnType<typeof indexIdioms> | undefined

/** Where four characters differ from an idiom, if they do so in one place only. */
function oneSlip(text: string, from: number, idiom: string): number | undefined {
  let slip: number | undefined
  for (let at = 0; at < 4; at++) {
    if (text.charCodeAt(from + at) === idiom.charCodeAt(at)) continue
    if (slip !== undefined) return undefined
    slip = at
  }
  return slip
}

/** Where four characters are an idiom but for the one at `slip`. */
function nearIdiomsIn(text: string, byPair: PairIndex) {
  const found: { from: number; meant: string; slip: number }[] = []
  for (let at = 0; at < text.length - 1; at++) {
    const near = byPair.get(text, at, at + 1)
    if (!near) continue
    for (const meant of near) {
      const from =
        meant.charCodeAt(0) === text.charCodeAt(at) && meant.charCodeAt(1) === text.charCodeAt(at + 1) ? at : at - 2
      const slip = from < 0 ? undefined : oneSlip(text, from, meant)
      if (slip !== undefined) found.push({ from, meant, slip })
    }
  }
  return found
}

/** Idioms that have a homophone in one character's place. `spared` are the names, in order. */
export async function findMisspeltIdioms(text: string, spared: readonly Span[]): Promise<Place[]> {
  const { byPair, words } = (index ??= indexIdioms())
  const places: Place[] = []
  let soundsAlike: Awaited<ReturnType<typeof loadSoundsAlike>> | undefined
  for (const { from, meant, slip } of nearIdiomsIn(text, byPair)) {
    const span = { from, to: from + 4 }
    const about = text.slice(from, span.to)
    if (!/^\p{Script=Han}{4}$/u.test(about) || words.has(about) || overlapping(spared, span).length > 0) continue
    const wrong = about.charAt(slip)
    if (!(soundsAlike ??= await loadSoundsAlike())(wrong, meant.charAt(slip)) || simplified(wrong) !== wrong) continue
    places.push(placeAt(text, span, { about, meant, replacement: meant }))
  }
  return places
}
