import type { Place } from '@shared/contract/review'
import { groupBy } from '@shared/group-by'
import type { Roster } from '../../../story/kinds/entities/roster'
import { functionWords } from '../../../story/style/habits'
import { Concordance, usesIn } from './concordance'
import { PairIndex } from './pair-index'
import { loadSoundsAlike } from './sounds'
import { overlapping, placeAt, spanOf, within, type Span } from './spots'

/** Chapters near the one that is checked. They show which spellings are the book's own. */
type Neighbours = readonly Concordance[]

interface Slip extends Span {
  name: string
  /** It is a homophone or a swap. */
  sure?: boolean
}

const shortestName = 3
/** Each is weighed against the book, so a text that is full of them is not read to its end. */
const mostSlips = 100
/** The nearest uses of a pattern speak for the rest. */
const usesWeighed = 60
const han = /^\p{Script=Han}+$/u

/** Where two spellings of one length differ: in one letter, or in two that have changed places. */
function slipBetween(name: string, written: string): { at: number; swapped: boolean } | undefined {
  let at = 0
  while (at < name.length && name[at] === written[at]) at++
  if (at === name.length || name.length !== written.length) return undefined
  if (name.slice(at + 1) === written.slice(at + 1)) return { at, swapped: false }
  const swapped = name[at] === written[at + 1] && name[at + 1] === written[at]
  return swapped && name.slice(at + 2) === written.slice(at + 2) ? { at, swapped } : undefined
}

/** The names of a roster, arranged for finding near misses. */
class NameIndex {
  /** A slip leaves two of a name's first three characters standing, in one of these ways. */
  readonly byPair = new PairIndex()
  readonly names: Set<string>
  readonly words: Set<string>
  readonly byLength: Map<string, string[]>

  constructor(names: readonly string[]) {
    for (const name of names.filter((each) => each.length >= shortestName && han.test(each))) {
      this.byPair.add(name, 0, 1)
      this.byPair.add(name, 1, 2)
      this.byPair.add(name, 0, 2)
    }
    this.names = new Set(names)
    this.words = new Set(names.flatMap((name) => name.match(/\p{Lu}[\p{Ll}\p{Lu}]+/gu) ?? []))
    const long = [...this.words].filter((word) => word.length >= shortestName)
    this.byLength = groupBy(long, ({ length }) => [length - 1, length, length + 1].map(String))
  }
}

const indexes = new WeakMap<Roster, NameIndex>()

/** Characters that follow or precede part of a name in ordinary prose. */
const grammatical = new Set([...functionWords.zh.keys(), ...'等字请送用二三两兄弟姐妹哥家氏公府军兵大小老'.split('')])
/** After a surname, these make a way to address someone, and no misspelt name. */
const addresses = new Set(
  '姑娘 先生 公子 小姐 夫人 大人 师父 师傅 师兄 师姐 师弟 师妹 掌柜 长老 老板 大娘 大哥 大姐'.split(' '),
)
const segmenter = new Intl.Segmenter('zh', { granularity: 'word' })

/** Whether the character at an end of the span makes a word with the one beyond that end. */
function joinsOutside(text: string, { from, to }: Span, at: number): boolean {
  const pair = at === from ? text.slice(from - 1, from + 1) : at === to - 1 ? text.slice(at, to + 1) : ''
  return pair.length === 2 && segmenter.segment(pair).containing(0)?.segment === pair
}

/** Characters that are a name but for one, or but for two that have changed places. */
interface NearMiss extends Span {
  name: string
  written: string
  at: number
  swapped: boolean
}

function nearMissesIn(text: string, { byPair }: NameIndex, named: readonly Span[]): NearMiss[] {
  const misses: NearMiss[] = []
  function consider(from: number, names: readonly string[] | undefined): void {
    for (const name of names ?? []) {
      const [to, written] = [from + name.length, text.slice(from, from + name.length)]
      const slip = slipBetween(name, written)
      if (!slip || (!slip.swapped && within(named, from + slip.at)) || !han.test(written)) continue
      const isListed = misses.findLast((miss) => miss.from < from || miss.name === name)?.from === from
      if (!isListed) misses.push({ from, to, name, written, ...slip })
    }
  }
  for (let from = 0; from + shortestName <= text.length; from++) {
    const first = byPair.get(text, from, from + 1)
    const second = byPair.get(text, from + 1, from + 2)
    const third = byPair.get(text, from, from + 2)
    if (first ?? second ?? third) for (const names of [first, second, third]) consider(from, names)
  }
  return misses
}

/** Tells whether the book uses what a slip leaves of a name only within names, or hardly otherwise. */
function onlyInNamesOf(texts: Neighbours, { names }: NameIndex) {
  const counted = new Map<string, string[]>()
  return ({ written, at }: NearMiss): boolean => {
    const pattern = `${written.slice(0, at)}.${written.slice(at + 1)}`
    const uses = counted.get(pattern) ?? usesIn(texts, written, { open: at, enough: usesWeighed })
    counted.set(pattern, uses)
    const others = uses.filter((use) => use !== written && use[at] !== '\n')
    return others.filter((use) => !names.has(use)).length <= others.length / 3
  }
}

async function chineseSlips(own: Concordance, index: NameIndex, named: readonly Span[], neighbours: Neighbours) {
  const misses = nearMissesIn(own.text, index, named)
  if (misses.length === 0) return []
  const [soundsAlike, onlyInNames] = [await loadSoundsAlike(), onlyInNamesOf([own, ...neighbours], index)]
  const slips: Slip[] = []
  for (const miss of misses) {
    const { from, to, name, written, at, swapped } = miss
    const inside = overlapping(named, miss)
    const apart = inside.every((each) => each.from >= from && each.to <= to && each.to - each.from < name.length)
    const isAddress = addresses.has(written.slice(1))
    if (!apart || (at > 0 && isAddress)) continue

    const wrong = written.charAt(at)
    const ordinary = grammatical.has(wrong)
    // After a short form of the name, such as a given name, any word may stand.
    const sure = swapped || (soundsAlike(wrong, name.charAt(at)) && !(ordinary && inside.length > 0))
    const mayBe = sure || (inside.length === 0 && !ordinary && !isAddress && onlyInNames(miss))
    if (!mayBe || usesIn(neighbours, written, { enough: 1 }).length > 0) continue
    if (!sure && joinsOutside(own.text, miss, from + at)) continue
    if (slips.push({ from, to, name, sure }) === mostSlips) break
  }
  return slips
}

function isOneEditFrom(name: string, written: string): boolean {
  if (name.length === written.length) return slipBetween(name, written) !== undefined
  const [short, long] = name.length < written.length ? [name, written] : [written, name]
  let at = 0
  while (at < short.length && short[at] === long[at]) at++
  return short.slice(at) === long.slice(at + 1) && written !== `${name}s`
}

/** A word that starts a sentence has its capital anyway: it is ordinary if the book or the dictionary has it without. */
async function isCommonWord(written: string, texts: readonly string[]): Promise<boolean> {
  const word = written.toLowerCase()
  const lowerCase = new RegExp(`(?<!\\p{L})${word}(?!\\p{L})`, 'u')
  if (written.length === shortestName || texts.some((each) => lowerCase.test(each))) return true
  return (await import('../../../story/style/english-words')).isEnglishWord(word)
}

const calendarWords = new Set(
  `January February March April May June July August September October November December Monday Tuesday Wednesday
  Thursday Friday Saturday Sunday Easter Christmas Lent God Lord`.split(/\s+/),
)

/** A capitalised word, a letter away from a name, that the book uses nowhere else. */
async function alphabeticSlips(text: string, index: NameIndex, neighbours: readonly string[]): Promise<Slip[]> {
  if (index.words.size === 0) return []
  const slips: Slip[] = []
  for (const match of text.matchAll(/(?<![\p{L}’'])\p{Lu}\p{Ll}{2,}(?!\p{Ll})/gu)) {
    const [written] = match
    const name =
      !index.words.has(written) &&
      !calendarWords.has(written) &&
      index.byLength.get(String(written.length))?.find((each) => isOneEditFrom(each, written))
    if (!name) continue
    const elsewhere = new RegExp(`(?<!\\p{Ll})${written}(?!\\p{Ll})`, 'u')
    if (neighbours.some((each) => each.includes(written) && elsewhere.test(each))) continue
    const startsSentence = /(?:^|[\n.!?“"‘:—])\s*$/.test(text.slice(Math.max(0, match.index - 3), match.index))
    if (!startsSentence || !(await isCommonWord(written, [text, ...neighbours]))) slips.push({ ...spanOf(match), name })
  }
  return slips
}

/** Spellings a slip away from a name of three characters or more. `named` is where names stand as they should. */
export async function findNearNames(
  text: string,
  roster: Roster,
  named: readonly Span[],
  neighbours: Neighbours,
): Promise<Place[]> {
  const index = indexes.get(roster) ?? new NameIndex(roster.names)
  indexes.set(roster, index)
  const own = new Concordance(text)
  const slips = [
    ...(index.byPair.isEmpty ? [] : await chineseSlips(own, index, named, neighbours)),
    ...(await alphabeticSlips(
      text,
      index,
      neighbours.map((each) => each.text),
    )),
  ]
  const counts = new Map<string, number>()
  function uses({ name }: Slip): number {
    if (!counts.has(name)) counts.set(name, usesIn([own, ...neighbours], name).length)
    return counts.get(name) ?? 0
  }
  // A spelling that is near several names is taken for one that it sounds like, or else the one most used.
  return [...groupBy(slips, ({ from }) => String(from)).values()].flatMap((rivals) =>
    rivals
      .sort((a, b) => Number(b.sure ?? 0) - Number(a.sure ?? 0) || uses(b) - uses(a))
      .slice(0, 1)
      .map((slip) =>
        placeAt(text, slip, { about: text.slice(slip.from, slip.to), meant: slip.name, replacement: slip.name }),
      ),
  )
}
