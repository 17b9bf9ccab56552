import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Place } from '@shared/contract/review'
import { clip, type Language } from '@shared/prose/text'
import { placeOf, type Span } from './spots'

// Texts are compared by their letters alone. An earlier chapter keeps a hash of every `stride`th run of `run` letters
// and the checked text is hashed at every letter, so any shared passage of `shortest` letters holds a pair that match.
const sizes = { zh: { run: 16, stride: 8, shortest: 24 }, en: { run: 48, stride: 24, shortest: 72 } }

export interface EarlierChapter {
  id: string
  text: string
  /** Called only for a chapter that is repeated. */
  heading: () => string
}

interface Letters {
  codes: Uint16Array
  /** Where each letter stands in the text. */
  offsets: Uint32Array
}

let folded: Uint16Array | undefined
/** For each UTF-16 unit, its lower case if it is a letter or a digit, and else 0. */
function foldingTable(): Uint16Array {
  return (folded ??= Uint16Array.from({ length: 65_536 }, (_, code) => {
    if (code >= 0x4e00 && code <= 0x9fff) return code
    const character = String.fromCharCode(code)
    return /[\p{L}\p{N}]/u.test(character) ? character.toLowerCase().charCodeAt(0) : 0
  }))
}

function lettersOf(text: string): Letters {
  const [table, codes, offsets] = [foldingTable(), new Uint16Array(text.length), new Uint32Array(text.length)]
  let count = 0
  for (let at = 0; at < text.length; at++) {
    const code = table[text.charCodeAt(at)]
    if (!code) continue
    codes[count] = code
    offsets[count++] = at
  }
  return { codes: codes.subarray(0, count), offsets }
}

function hashesOf(codes: Uint16Array, run: number, stride: number): Int32Array {
  const hashes = new Int32Array(Math.max(0, Math.floor((codes.length - run) / stride) + 1))
  for (let at = 0; at < hashes.length; at++) {
    let hash = 0
    for (let next = at * stride; next < at * stride + run; next++)
      hash = Math.imul(hash ^ (codes[next] ?? 0), 0x01000193)
    hashes[at] = hash >>> 2
  }
  return hashes
}

/** The hashes of a work's chapters, each made again only when its text is another. */
export class RepeatIndex {
  readonly #chapters = new Map<string, { text: string; hashes: Int32Array }>()

  constructor(readonly language: Language) {}

  /** The first call for a long book has much to do, so it lets other work in as it goes. */
  async hashesFor(chapters: readonly EarlierChapter[]): Promise<Int32Array[]> {
    const { run, stride } = sizes[this.language]
    const all: Int32Array[] = []
    let unbroken = 0
    for (const { id, text } of chapters) {
      let entry = this.#chapters.get(id)
      if (entry?.text !== text) {
        entry = { text, hashes: hashesOf(lettersOf(text).codes, run, stride) }
        this.#chapters.set(id, entry)
        if ((unbroken += text.length) > 300_000) unbroken = await nextTurn(0)
      }
      all.push(entry.hashes)
    }
    return all
  }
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
  for (let start = from, at = from + 1; at <= to; at++) {
    if (at < to && !text.slice(offsets[at - 1], offsets[at]).includes('\n')) continue
    if (at - start > longest.to - longest.from) longest = { from: start, to: at }
    start = at
  }
  return longest
}

/** The passage that these letters make, with its closing marks. */
function passageAt(text: string, { offsets }: Letters, { from, to }: Span): string {
  const end = (offsets[to - 1] ?? 0) + 1
  const marks = /^[^\p{L}\p{N}\s“「『‘]*/u.exec(text.slice(end, end + 4))?.[0] ?? ''
  return text.slice(offsets[from], end) + marks
}

/** A bit for each hash of the checked text. Nearly all of a book's hashes miss it, and cost no more than that look. */
class Sieve {
  readonly #bits = new Int32Array(2 ** 15)

  add(hash: number): void {
    this.#bits[hash >>> 15] = (this.#bits[hash >>> 15] ?? 0) | (1 << hash)
  }

  passing(hashes: Int32Array = new Int32Array()): { hash: number; next: number }[] {
    const bits = this.#bits
    const hits = []
    for (let next = 0; next < hashes.length; next++) {
      const hash = hashes[next] ?? 0
      if ((bits[hash >>> 15] ?? 0) & (1 << hash)) hits.push({ hash, next })
    }
    return hits
  }
}

/** What opens or closes this many earlier chapters is the author's refrain or sign-off. */
const refrain = 3

/** Passages that an earlier chapter, or this one, already has. `earlier` runs latest first. */
export async function findRepeats(
  text: string,
  index: RepeatIndex,
  earlier: readonly EarlierChapter[],
): Promise<Place[]> {
  const { run, stride, shortest } = sizes[index.language]
  const ours = lettersOf(text)
  const starts = new Map<number, number>()
  const sieve = new Sieve()
  const taken = new Uint8Array(ours.codes.length)
  const repeats: (Span & { place: Place; times: number })[] = []

  function note(at: number, source: string, theirText: string, theirs: Letters, other: number): void {
    const { from, to } = sharedAround(ours.codes, at, theirs.codes, other)
    if (to - from < shortest) return
    const span = { from: at + from, to: at + to }
    taken.fill(1, span.from, span.to)
    // Laughter or a scream repeats itself within a few letters, and is no passage.
    if (new Set(ours.codes.subarray(span.from, span.to)).size < 8) return
    // The two may break their lines differently, so their excerpt is cut from the line that is shown of ours.
    const line = longestLine(text, ours, span)
    const theirLine = longestLine(theirText, theirs, { from: line.from + other - at, to: line.to + other - at })
    const quote = clip(passageAt(theirText, theirs, theirLine), 200)
    repeats.push({ ...span, times: 1, place: placeOf(passageAt(text, ours, line), { against: { quote, source } }) })
  }

  for (const [at, hash] of hashesOf(ours.codes, run, 1).entries()) {
    const first = starts.get(hash)
    if (first === undefined) starts.set(hash, at)
    else if (!taken[at] && at - first >= shortest) note(at, '', text, ours, first)
    sieve.add(hash)
  }

  const hashed = await index.hashesFor(earlier)
  for (const [nth, chapter] of earlier.entries()) {
    const hits = sieve.passing(hashed[nth])
    if (hits.length === 0) continue
    const seen = new Set<object>()
    let theirs: Letters | undefined
    for (const { hash, next } of hits) {
      const at = starts.get(hash)
      if (at === undefined) continue
      if (!taken[at]) note(at, chapter.heading(), chapter.text, (theirs ??= lettersOf(chapter.text)), next * stride)
      const repeat = repeats.find(({ from, to }) => from <= at && at < to)
      if (repeat && !seen.has(repeat)) repeat.times++
      if (repeat) seen.add(repeat)
    }
  }

  const atEdge = ({ from, to }: Span) =>
    (from < shortest || to > ours.codes.length - shortest) && to - from < 8 * shortest
  return repeats
    .filter((repeat) => repeat.times <= refrain || !atEdge(repeat))
    .sort((a, b) => a.from - b.from)
    .map(({ place }) => place)
}
