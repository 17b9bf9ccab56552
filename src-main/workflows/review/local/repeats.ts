import { firstPassing } from '@shared/bisect'
import type { Place } from '@shared/contract/review'
import { clip } from '@shared/prose/text'
import { placeOf } from '../findings/new-finding'
import { eachMark, lettersOf, sizes, type HashedChapter, type Letters, type RepeatIndex } from './repeat-index'
import { type Span } from './spots'

/** The index must have them. */
interface EarlierChapters {
  /** How many chapters back one is; 0 or less for one that is not earlier. */
  distanceOf: (id: string) => number
  headingOf: (id: string) => string
}

/** The longest stretch around a matching pair of letters that is the same in both, as letter counts on each side. */
function sharedAround(ours: Uint16Array, at: number, theirs: Uint16Array, other: number): Span {
  let [back, on] = [0, 0]
  while (back < Math.min(at, other) && ours[at - back - 1] === theirs[other - back - 1]) back++
  while (at + on < ours.length && ours[at + on] === theirs[other + on]) on++
  return { from: -back, to: on }
}

/** The letters of the longest line among those of a span. */
function longestLine(text: string, { offsets }: Letters, { from, to }: Span): Span {
  let longest = { from, to: from }
  for (let start = from, end: number; start < to; start = end) {
    const lineEnd = text.indexOf('\n', offsets[start])
    end = lineEnd < 0 ? to : firstPassing(to, (at) => (offsets[at] ?? 0) > lineEnd)
    if (end - start > longest.to - longest.from) longest = { from: start, to: end }
  }
  return longest
}

/** Laughter or a scream repeats itself within a few letters, and is no passage. */
function isVaried(codes: Uint16Array): boolean {
  const distinct = new Set<number>()
  return codes.some((code) => distinct.add(code).size >= 8)
}

/** The passage that these letters make, with its closing marks. */
function passageAt(text: string, { offsets }: Letters, { from, to }: Span): string {
  const end = (offsets[to - 1] ?? 0) + 1
  const marks = /^[^\p{L}\p{N}\s“「『‘]*/u.exec(text.slice(end, end + 4))?.[0] ?? ''
  return text.slice(offsets[from], end) + marks
}

/** What opens or closes this many earlier chapters is the author's refrain or sign-off. */
const refrain = 3

/** A text that another may repeat. The text itself has no `source`. */
interface Original {
  source: string
  text: string
  letters: Letters
}

/** Passages that an earlier chapter, or this one, already has. */
export function findRepeats(text: string, index: RepeatIndex, { distanceOf, headingOf }: EarlierChapters): Place[] {
  const { shortest } = sizes[index.language]
  const ours = lettersOf(text)
  const taken = new Uint8Array(ours.codes.length)
  const repeats: (Span & { place: Place })[] = []

  function note(at: number, { source, text: theirText, letters: theirs }: Original, other: number): void {
    const { from, to } = sharedAround(ours.codes, at, theirs.codes, other)
    if (to - from < shortest) return
    const span = { from: at + from, to: at + to }
    taken.fill(1, span.from, span.to)
    if (!isVaried(ours.codes.subarray(span.from, span.to))) return
    // The two may break their lines differently, so their excerpt is cut from the line that is shown of ours.
    const line = longestLine(text, ours, span)
    const theirLine = longestLine(theirText, theirs, { from: line.from + other - at, to: line.to + other - at })
    const quote = clip(passageAt(theirText, theirs, theirLine), 200)
    repeats.push({ ...span, place: placeOf(passageAt(text, ours, line), { against: { quote, source } }) })
  }

  const firstMarks = new Map<number, number>()
  eachMark(ours.codes, index.language, (hash, at) => {
    const first = firstMarks.get(hash)
    if (first === undefined) firstMarks.set(hash, at)
    else if (!taken[at] && at - first >= shortest) note(at, { source: '', text, letters: ours }, first)
  })

  /** The nearest chapter first. */
  function earlierWith(hash: number) {
    const matches: { chapter: HashedChapter; at: number; distance: number }[] = []
    index.find(hash, (chapter, at) => {
      const distance = distanceOf(chapter.id)
      if (distance > 0) matches.push({ chapter, at, distance })
    })
    return matches.sort((a, b) => a.distance - b.distance || a.at - b.at)
  }
  const originals = new Map<HashedChapter, Original>()
  // A mark within a passage that has been found is not looked up, so a long repeat costs no more than a short one.
  firstMarks.forEach((at, hash) => {
    if (taken[at]) return
    for (const { chapter, at: other } of earlierWith(hash)) {
      const original = originals.get(chapter) ?? {
        source: headingOf(chapter.id),
        text: chapter.text,
        letters: lettersOf(chapter.text),
      }
      originals.set(chapter, original)
      note(at, original, other)
      if (taken[at]) break
    }
  })

  function isRefrain({ from, to }: Span): boolean {
    if ((from >= shortest && to <= ours.codes.length - shortest) || to - from >= 8 * shortest) return false
    const matches = [...firstMarks].flatMap(([hash, at]) => (from <= at && at < to ? earlierWith(hash) : []))
    return new Set(matches.map(({ chapter }) => chapter)).size >= refrain
  }
  return repeats
    .filter((repeat) => !isRefrain(repeat))
    .sort((a, b) => a.from - b.from)
    .map(({ place }) => place)
}
