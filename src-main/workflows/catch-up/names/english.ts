import { groupBy } from '@shared/group-by'
import { titles, wordsOfName } from '@shared/prose/name-parts'
import type { Joining, Sighting } from './find'

const shortTitles = 'Mr|Mrs|Ms|Dr|St'
const word = String.raw`\p{Lu}(?:['’]\p{Lu})?\p{Ll}+(?:\p{Lu}\p{Ll}+)?(?:-\p{Lu}\p{Ll}+)?`
const run = new RegExp(
  String.raw`(?<![\p{L}'’])(?:(?:${shortTitles})\.? )?${word}(?: (?:(?:de|van|von) )?${word}){0,3}(?![\p{L}])`,
  'gu',
)

const calendar =
  'Monday Tuesday Wednesday Thursday Friday Saturday Sunday January February March April May June July August September October November December Christmas'
const notNames = new Set([...`${calendar} St God Heaven Chapter`.split(' '), ...titles])

const speech =
  'said|says|asked|replied|cried|answered|whispered|muttered|shouted|thought|laughed|smiled|nodded|looked|turned|returned|continued|added|told|shrugged|grinned|sighed|frowned|knew|sat|stood|took|put|went|came|held|shook|wrote|had|gave|did|read|called|wanted|leaned|stared|watched'
const [speaksAfter, speaksBefore] = [new RegExp(`^ (?:${speech})\\b`), new RegExp(`\\b(?:${speech}) $`)]
const leastCount = 4

/** A name is capitalised where the sentence does not call for it, and is seldom met in lower case. */
export function englishNames(text: string): Sighting[] {
  const lower = new Map<string, number>()
  for (const [each] of text.matchAll(/(?<![\p{L}'’])\p{Ll}+/gu)) lower.set(each, (lower.get(each) ?? 0) + 1)
  const common = (each: string) => lower.get(each.toLowerCase()) ?? 0

  const seen = new Map<string, { count: number; inside: number; acts: number; placed: number; articled: number }>()
  for (const { 0: match, index } of text.matchAll(run)) {
    let [name, before] = [match, text.slice(Math.max(0, index - 12), index)]
    const opens = !/[\p{L},;] $/u.test(before)
    const [first = '', ...rest] = name.split(' ')
    // "Then Jane", at the start of a sentence.
    if (opens && rest.length > 0 && common(first) > 2 && (!notNames.has(first) || first === 'The'))
      [name, before] = [rest.join(' '), `${first.toLowerCase()} `]
    const after = text.slice(index + match.length, index + match.length + 12)
    const tally = seen.get(name) ?? { count: 0, inside: 0, acts: 0, placed: 0, articled: 0 }
    seen.set(name, tally)
    tally.count++
    if (!opens || name.includes(' ')) tally.inside++
    if (speaksAfter.test(after) || speaksBefore.test(before) || /^['’]s\b/.test(after)) tally.acts++
    if (/\b(?:in|at|into|near|from) $/i.test(before)) tally.placed++
    if (/\b(?:the|an?|your|my|his|her) $/i.test(before)) tally.articled++
  }

  return [...seen].flatMap(([name, { count, inside, acts, placed, articled }]): Sighting[] => {
    // A whole name may be given only once, and then stands for the part by which that person goes.
    const words = wordsOfName(name)
    const isWhole = name.includes(' ') && words.some((each) => (seen.get(each)?.count ?? 0) >= leastCount)
    const isNoName = words.length === 0 || words.every((each) => notNames.has(each)) || common(name) > count
    if ((count < leastCount && !isWhole) || isNoName || (inside < count / 5 && acts < count / 5)) return []
    const type = (placed > count / 4 && placed > acts * 2) || name.startsWith('St. ') ? 'place' : 'character'
    const isTitled = titles.has(name.split(/\.? /)[0] ?? '') && !name.startsWith('The ')
    const evident = type === 'place' || acts > count / 20 || isTitled
    return [{ name, type, count, sure: evident && articled < count / 4 && common(name) < count / 4 }]
  })
}

const womens = /^(?:Mrs|Ms|Miss|Lady|Dame|Madame?|Mademoiselle|Mistress|Mother|Sister|Aunt|Auntie|Granny|Widow)\b/
const beforeGivenName =
  /^(?:Miss|Sir|Dame|Lady|Master|Aunt|Auntie|Uncle|Cousin|Brother|Sister|Old|Young|Little|Big|Long)\b/
const unmarried = /^(?:Miss|Mademoiselle)\b/

/** A husband, his wife and their daughter share a surname, and differ in their titles. */
const standingOf = (name: string): string =>
  unmarried.test(name) ? 'miss' : womens.test(name) ? 'mrs' : titles.has(name.split(/\.? /)[0] ?? '') ? 'mr' : ''

/** The people of one book, with what its own usage says of their names. */
class EnglishCast {
  /** The most often named first. */
  readonly people: Sighting[]
  /** One for each name of several words, whatever titles it comes with. */
  readonly wholes: Sighting[]
  readonly #offices: Set<string>
  readonly #forms: Map<string, Sighting[]>

  constructor(people: readonly Sighting[], text: string) {
    this.people = people.toSorted((a, b) => b.count - a.count)
    const standsAlone = (word: string) => people.some(({ name }) => name === word)
    // A book has titles of its own, which it also uses alone: "the Portreeve".
    const firsts = people.flatMap(({ name }) => wordsOfName(name).slice(0, -1).slice(0, 1))
    this.#offices = new Set(firsts.filter((word) => standsAlone(word) && text.includes(`the ${word}`)))
    this.#forms = groupBy(this.people, ({ name }) => this.bare(name))
    const lower = new Set(text.match(/\b\p{Ll}+\b/gu))
    const isName = (word: string) => standsAlone(word) || !lower.has(word.toLowerCase())
    this.wholes = this.people.filter((each) => {
      const words = this.wordsIn(each.name)
      return words.length > 1 && this.formsOf(each.name)[0] === each && words.some(isName)
    })
  }

  wordsIn = (name: string): string[] =>
    wordsOfName(name).filter((word, at, all) => at === all.length - 1 || !this.#offices.has(word))

  bare = (name: string): string => this.wordsIn(name).join(' ')

  /** The same name with any title, or none. */
  formsOf = (name: string): Sighting[] => this.#forms.get(this.bare(name)) ?? []

  /** The whole names with this word at that place, but for those that are far rarer than the first. */
  having(word: string, place: 0 | -1, rarer: number): Sighting[] {
    const all = this.wholes.filter(({ name }) => this.wordsIn(name).at(place) === word)
    return all.filter(({ count }) => count * rarer >= (all[0]?.count ?? 0))
  }
}

/** The plainest form of a whole name. Eliza Bennet is Elizabeth Bennet. */
function mainOfWhole(cast: EnglishCast, name: string): Sighting | undefined {
  const [first = '', ...rest] = cast.wordsIn(name)
  const isLonger = (bare: string) => bare.startsWith(first) && bare.endsWith(` ${rest.join(' ')}`)
  const forms = cast.formsOf(cast.wholes.find((whole) => isLonger(cast.bare(whole.name)))?.name ?? name)
  return forms.find((form) => form.name === cast.bare(form.name)) ?? forms[0]
}

/** Whom a name of one word, with or without a title, belongs to. */
function mainOfPart(cast: EnglishCast, name: string): Sighting | 'shared' | undefined {
  const [word, standing, forms] = [cast.bare(name), standingOf(name), cast.formsOf(name)]
  const [given, family] = [cast.having(word, 0, 5), cast.having(word, -1, Infinity)]
  // A whole name that is given once in a long book may be someone else's.
  const isLikely = ({ count }: Sighting) => count > 2 || count * 15 >= (forms[0]?.count ?? 0)
  if (given.length === 1 && given.every(isLikely) && (!standing || (family.length === 0 && beforeGivenName.test(name))))
    return given[0]

  const standingsOf = (some: Sighting[]) => new Set(some.map((form) => standingOf(form.name)).filter(Boolean))
  const standings = standingsOf(forms)
  // A bare surname is, by custom, the man's.
  const own = standing || (standings.size > 1 ? 'mr' : ([...standings][0] ?? ''))
  const titledAlike = family.filter((whole) => standingsOf(cast.formsOf(whole.name)).has(own))
  const untitled = cast.having(word, -1, 2).filter((whole) => standingsOf(cast.formsOf(whole.name)).size === 0)
  // Mrs. Bennet is not the only Bennet whose whole name is given.
  const isWife = own === 'mrs' && !forms.some((form) => form.name === word)
  const [only, another] =
    titledAlike.length > 0
      ? titledAlike
      : standings.size > 1 || isWife || given.length > 0
        ? []
        : own
          ? untitled
          : cast.having(word, -1, 2)
  if (only && !another && !(own === 'miss' && family.length > 1)) return only
  if (family.length > 1 && (own === 'miss' || !own)) return 'shared'
  return forms.find((form) => standingOf(form.name) === own)
}

/** A part of a name, with or without a title, belongs to the only whole name that has it. */
export function joinEnglish(people: readonly Sighting[], text: string): Joining {
  const cast = new EnglishCast(people, text)
  const [mains, shared] = [new Map<string, string>(), new Set<string>()]
  for (const { name } of cast.people) {
    const main = (cast.wordsIn(name).length > 1 ? mainOfWhole : mainOfPart)(cast, name)
    if (main === 'shared') shared.add(name)
    else if (main && main.name !== name) mains.set(name, main.name)
  }
  return { mains, shared }
}
