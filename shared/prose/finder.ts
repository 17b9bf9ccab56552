import type { Replacement } from './rewrite'
import { clip, clipStart } from './text'

export interface Query {
  text: string
  matchCase?: boolean
  wholeWords?: boolean
}

/** A match with the words around it, from its own paragraph. */
export interface Excerpt {
  before: string
  match: string
  after: string
}

/** The letters of alphabets, and digits. Chinese has no spaces, so any of its characters ends a word. */
const letter = '[0-9A-Za-z\\u00C0-\\u00D6\\u00D8-\\u00F6\\u00F8-\\u052F]'

/** A pattern that matches this text alone. */
export const literally = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')

/** Undefined where the query can only match itself, which `indexOf` finds faster. */
function patternOf({ text, matchCase, wholeWords }: Query): RegExp | undefined {
  const anyCase = !matchCase && text.toLowerCase() !== text.toUpperCase()
  const guarded = wholeWords && new RegExp(`^${letter}|${letter}$`).test(text)
  if (!anyCase && !guarded && !/['" \u00A0]/.test(text)) return undefined
  const literal = literally(text)
    .replaceAll("'", "['‘’]")
    .replaceAll('"', '["“”]')
    .replace(/[ \u00A0]/g, '[ \\u00A0\\u2009\\u202F]')
  const edge = (character: string, guard: string) => (wholeWords && new RegExp(letter).test(character) ? guard : '')
  const source = edge(text.charAt(0), `(?<!${letter})`) + literal + edge(text.slice(-1), `(?!${letter})`)
  return new RegExp(source, anyCase ? 'gi' : 'g')
}

/**
 * Finds a query's words as they were typed, never as a pattern. A straight quote also finds the curly ones, and a space
 * those that do not break.
 */
export class Finder {
  readonly length: number
  readonly #text: string
  readonly #pattern: RegExp | undefined

  constructor(query: Query) {
    this.length = query.text.length
    this.#text = query.text
    this.#pattern = patternOf(query)
  }

  /** Where the next match starts, or -1. */
  #next(text: string, from: number): number {
    if (!this.#pattern) return this.length > 0 ? text.indexOf(this.#text, from) : -1
    this.#pattern.lastIndex = from
    return this.#pattern.test(text) ? this.#pattern.lastIndex - this.length : -1
  }

  count(text: string): number {
    let count = 0
    for (let at = this.#next(text, 0); at >= 0; at = this.#next(text, at + this.length)) count++
    return count
  }

  /** Where the first `limit` matches start. They do not overlap. */
  find(text: string, limit = Infinity): number[] {
    const starts: number[] = []
    for (let at = this.#next(text, 0); at >= 0 && starts.length < limit; at = this.#next(text, at + this.length))
      starts.push(at)
    return starts
  }

  replacements(text: string, replacement: string): Replacement[] {
    return this.find(text).map((from) => ({ from, to: from + this.length, text: replacement }))
  }

  excerpt(text: string, at: number): Excerpt {
    const end = at + this.length
    // Chinese says in one character what English says in two or three.
    const reach = /[\u2E80-\u9FFF]/.test(text.slice(Math.max(0, at - 4), end + 4)) ? 14 : 32
    const before = text.slice(Math.max(0, at - reach - 1), at)
    const [after = ''] = text.slice(end, end + reach * 2 + 1).split('\n', 1)
    const lead = before.slice(before.lastIndexOf('\n') + 1)
    // A word that the cut runs through is left out.
    return {
      before: lead.length > reach ? clipStart(lead, reach).replace(/^…[A-Za-z'’]* /, '…') : lead.trimStart(),
      match: text.slice(at, end),
      after: after.length > reach * 2 ? clip(after, reach * 2).replace(/ [A-Za-z'’]*…$/, '…') : after,
    }
  }
}
