import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Place } from '@shared/contract/review'
import { clip, type Language } from '@shared/prose/text'
import { placeOf } from '../findings/new-finding'
import { type Span } from './spots'

// Texts are compared by their letters alone. An earlier chapter keeps a hash of every `stride`th run of `run` letters
// and the checked text is hashed at every letter, so any shared passage of `shortest` letters holds a pair that match.
const sizes = { zh: { run: 16, stride: 8, shortest: 24 }, en: { run: 48, stride: 24, shortest: 72 } }

interface EarlierChapters {
  /** The latest first. */
  ids: readonly string[]
  texts: ReadonlyMap<string, string>
  headingOf: (id: string) => string
}

interface HashedChapter {
  id: string
  text: string
  hashes: Int32Array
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

const roomFor = (length: number): Letters => ({ codes: new Uint16Array(length), offsets: new Uint32Array(length) })

function lettersOf(text: string, { codes, offsets } = roomFor(text.length)): Letters {
  const table = foldingTable()
  let count = 0
  for (let at = 0; at < text.length; at++) {
    const code = table[text.charCodeAt(at)] ?? 0
    codes[count] = code
    offsets[count] = at
    // The next letter overwrites what is none. A branch here would cost more than all the rest.
    count += -code >>> 31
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
  readonly #chapters = new Map<string, HashedChapter>()

  constructor(readonly language: Language) {}

  /** The first call for a long book has much to do, so it lets other work in as it goes. */
  async hashed(ids: readonly string[], texts: ReadonlyMap<string, string>): Promise<HashedChapter[]> {
    const { run, stride } = sizes[this.language]
    const all: HashedChapter[] = []
    let [unbroken, room] = [0, roomFor(0)]
    for (const id of ids) {
      const text = texts.get(id) ?? ''
      let entry = this.#chapters.get(id)
      if (entry?.text !== text) {
        if (room.codes.length < text.length) room = roomFor(text.length)
        entry = { id, text, hashes: hashesOf(lettersOf(text, room).codes, run, stride) }
        this.#chapters.set(id, entry)
        if ((unbroken += text.length) > 300_000) unbroken = await nextTurn(0)
      }
      all.push(entry)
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

/** Two bits for each hash of the checked text. Nearly all of a book's hashes miss them, and cost no more than that look. */
class Sieve {
  readonly #words = new Int32Array(2 ** 13)

  add(hash: number): void {
    this.#words[hash >>> 17] = (this.#words[hash >>> 17] ?? 0) | (1 << hash) | (1 << (hash >>> 5))
  }

  /** Where the first hash that may be the checked text's stands, from `from` on; or the length, if none does. */
  nextIn(hashes: Int32Array, from: number): number {
    const [words, { length }] = [this.#words, hashes]
    for (let at = from; at < length; at++) {
      const hash = hashes[at] ?? 0
      const word = words[hash >>> 17] ?? 0
      if ((word >>> hash) & (word >>> (hash >>> 5)) & 1) return at
    }
    return length
  }
}

/** What opens or closes this many earlier chapters is the author's refrain or sign-off. */
const refrain = 3

/** Passages that an earlier chapter, or this one, already has. */
export async function findRepeats(text: string, index: RepeatIndex, earlier: EarlierChapters): Promise<Place[]> {
  const { ids, texts, headingOf } = earlier
  const { run, stride, shortest } = sizes[index.language]
  const ours = lettersOf(text)
  const starts = new Map<number, number>()
  const sieve = new Sieve()
  const taken = new Uint8Array(ours.codes.length)
  const repeats: (Span & { place: Place; chapters: Set<string> })[] = []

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
    const place = placeOf(passageAt(text, ours, line), { against: { quote, source } })
    repeats.push({ ...span, place, chapters: new Set() })
  }

  for (const [at, hash] of hashesOf(ours.codes, run, 1).entries()) {
    const first = starts.get(hash)
    if (first === undefined) starts.set(hash, at)
    else if (!taken[at] && at - first >= shortest) note(at, '', text, ours, first)
    sieve.add(hash)
  }

  function compareWith(chapter: HashedChapter): void {
    const { hashes } = chapter
    let theirs: Letters | undefined
    for (let next = sieve.nextIn(hashes, 0); next < hashes.length; next = sieve.nextIn(hashes, next + 1)) {
      const at = starts.get(hashes[next] ?? 0)
      if (at === undefined) continue
      if (!taken[at]) note(at, headingOf(chapter.id), chapter.text, (theirs ??= lettersOf(chapter.text)), next * stride)
      repeats.find(({ from, to }) => from <= at && at < to)?.chapters.add(chapter.id)
    }
  }
  ;(await index.hashed(ids, texts)).forEach(compareWith)

  const atEdge = ({ from, to }: Span) =>
    (from < shortest || to > ours.codes.length - shortest) && to - from < 8 * shortest
  return repeats
    .filter((repeat) => repeat.chapters.size < refrain || !atEdge(repeat))
    .sort((a, b) => a.from - b.from)
    .map(({ place }) => place)
}
