import { NameMatcher } from '@shared/prose/names'
import { chineseReader } from './chinese'

/** The word that a match stands in, by which its place is grouped with others. */
export interface Surrounding {
  word: string
  /** Whether the match reads as a name there, and not as a common word or a part of one. One `word` always has the same. */
  isName: boolean
}

/** `at` is where the match starts. A reader looks no further than the match's own paragraph. */
export type Reader = (text: string, at: number) => Surrounding

/** Gives the one of `names` that covers a match of `words`, or runs into it from before. */
function longerNames(words: string, names: readonly string[]): (text: string, at: number) => string | undefined {
  const starts = Array.from(words.slice(1), (_, at) => words.slice(0, at + 1))
  const rivals = names.filter(
    (name) =>
      name !== words && (name.includes(words) || starts.some((start) => name !== start && name.endsWith(start))),
  )
  if (rivals.length === 0) return () => undefined
  const matcher = new NameMatcher([words, ...rivals])
  const characters = new Set(
    rivals
      .join('')
      .split('')
      .map((character) => character.charCodeAt(0)),
  )
  const reach = Math.max(...rivals.map(({ length }) => length))
  return (text, at) => {
    if (!characters.has(text.charCodeAt(at - 1)) && !characters.has(text.charCodeAt(at + words.length)))
      return undefined
    const from = Math.max(0, at - reach)
    const covering = matcher
      .find(text.slice(from, at + words.length + reach))
      .find((each) => from + each.at <= at && at < from + each.at + each.name.length)
    return covering?.name === words ? undefined : covering?.name
  }
}

/** Reads the places of some words. `names` are all that the bible has. */
export async function readerOf(words: string, names: readonly string[]): Promise<Reader> {
  const longerAt = longerNames(words, names)
  // The English dictionary is large, and would slow the start.
  const read = /\p{Script=Han}/u.test(words) ? chineseReader(words) : (await import('./english')).englishReader(words)
  return (text, at) => {
    const longer = longerAt(text, at)
    return longer ? { word: longer, isName: false } : read(text, at)
  }
}
