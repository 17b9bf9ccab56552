import type { Place } from '@shared/contract/review'
import { NameMatcher } from '@shared/prose/names'
import type { Language } from '@shared/prose/text'
import type { WordLists } from '../../../story/rules/rules'
import stock from '../../../../resources/words/stock.json'
import { firstFew } from '../findings/new-finding'
import { placeAt, spanOf } from './spots'

/** Lower case that keeps every offset. */
const lowered = (text: string): string =>
  text.replace(/\p{Lu}/gu, (upper) => upper.toLowerCase().slice(0, upper.length))

let last: { key: string; matcher: NameMatcher } | undefined

/** The longest listed word wins, so an allowed word shields a listed one inside it. */
export function findListedWords(text: string, lists: WordLists): Record<'banned' | 'sensitive', Place[]> {
  const words = [...lists.banned, ...lists.sensitive, ...lists.allowed]
  const key = words.join('\n')
  if (last?.key !== key) last = { key, matcher: new NameMatcher(words) }
  const found = words.length > 0 ? last.matcher.find(lowered(text)) : []
  function placesOf(list: string[]): Place[] {
    const listed = new Set(list)
    return firstFew(
      found.filter(({ name }) => listed.has(name)),
      ({ name }) => name,
    ).map(({ name, at }) => placeAt(text, { from: at, to: at + name.length }, { about: name }))
  }
  return { banned: placesOf(lists.banned), sensitive: placesOf(lists.sensitive) }
}

const anyOf = (patterns: string[], language: Language): RegExp =>
  new RegExp(language === 'en' ? `\\b(?:${patterns.join('|').replaceAll("'", "['’]")})\\b` : patterns.join('|'), 'gi')

const stockPatterns = (language: Language) => ({
  telltale: anyOf(stock[language].telltale, language),
  worn: anyOf(stock[language].worn, language),
})
const patterns = { zh: stockPatterns('zh'), en: stockPatterns('en') }

/** Anyone writes a worn phrase now and then, so they count only when this many different ones come together. */
const wornTogether = 3

export function findStockPhrases(text: string, language: Language, allowed: readonly string[]): Place[] {
  const matchesOf = (pattern: RegExp) =>
    [...text.matchAll(pattern)].filter(([phrase]) => !allowed.some((word) => lowered(phrase).includes(word)))
  const worn = matchesOf(patterns[language].worn)
  const crowded = new Set(worn.map(([phrase]) => lowered(phrase))).size >= wornTogether
  const matches = [...matchesOf(patterns[language].telltale), ...(crowded ? worn : [])].sort(
    (a, b) => a.index - b.index,
  )
  return firstFew(matches, ([phrase]) => phrase).map((match) =>
    placeAt(text, spanOf(match), { about: lowered(match[0]) }),
  )
}
