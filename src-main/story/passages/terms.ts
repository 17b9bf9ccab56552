const isHan = (code: number): boolean => (code >= 0x3400 && code <= 0x9fff) || (code >= 0xf900 && code <= 0xfaff)

/** Digits, and the letters of the Latin, Greek and Cyrillic alphabets. */
const isLetter = (code: number): boolean =>
  code < 0x80
    ? ((code | 32) >= 97 && (code | 32) <= 122) || (code >= 48 && code <= 57)
    : code >= 0xc0 && code < 0x500 && code !== 0xd7 && code !== 0xf7

function mix(a: number, b: number): number {
  const sum = Math.imul(Math.imul(a, 0x9e3779b1) ^ b, 0x85ebca6b)
  return Math.imul(sum ^ (sum >>> 15), 0xc2b2ae35) >> 2
}

const stemLength = 7
const endings = /(?<=...)(?:ing|ed|es|e|(?<!s)s)$/

/** One number for "hope", "Hopes" and "hoping". */
function stemOf(word: string): number {
  const stem = word.toLowerCase().replace(endings, '')
  let hash = 1
  for (let at = 0; at < Math.min(stem.length, stemLength); at++) hash = mix(hash, stem.charCodeAt(at))
  return hash
}

const stems = new Map<string, number>()
const rememberedStems = 50_000

function rememberedStemOf(word: string): number {
  let stem = stems.get(word)
  if (stem === undefined) {
    if (stems.size === rememberedStems) stems.clear()
    stems.set(word, (stem = stemOf(word)))
  }
  return stem
}

/** `weight` is lower for a term that says less. */
export type TermListener = (term: number, from: number, to: number, weight: number) => void

/** Goes through what a text is found by, as hashes: pairs of Chinese characters, words, and pairs of words. */
export function eachTerm(text: string, listener: TermListener): void {
  let last = { stem: 0, from: 0, to: -2 }
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at)
    if (isHan(code)) {
      const next = at + 1 < text.length ? text.charCodeAt(at + 1) : 0
      if (isHan(next)) listener(mix(code, next), at, at + 2, 1)
    } else if (isLetter(code)) {
      const from = at
      while (at + 1 < text.length && isLetter(text.charCodeAt(at + 1))) at++
      const word = { stem: rememberedStemOf(text.slice(from, at + 1)), from, to: at + 1 }
      listener(word.stem, from, word.to, 1)
      if (last.to + 1 === from) listener(mix(last.stem, word.stem), last.from, word.to, 0.5)
      last = word
    }
  }
}
