import type { Marker } from './marking'
import type { Dialect, SpellingQuestion } from './spelling.worker'

let worker: Worker | undefined

function ask(question: SpellingQuestion): Promise<string[]> {
  worker ??= new Worker(new URL('./spelling.worker.ts', import.meta.url), { type: 'module' })
  const { port1, port2 } = new MessageChannel()
  worker.postMessage(question, [port2])
  return new Promise((resolve) => (port1.onmessage = ({ data }: MessageEvent<string[]>) => resolve(data)))
}

/** Words in Latin letters, without a possessive. What touches a digit is no word. */
const wordPattern = /(?<![\p{L}\p{N}])\p{sc=Latin}+(?:['’](?!s\b)\p{sc=Latin}+)*(?![\p{L}\p{N}])/gu
const straight = (word: string): string => word.replaceAll('’', "'")

/** Whether each word that has been looked up is in the dictionary. */
const verdicts: Record<Dialect, Map<string, boolean>> = { us: new Map(), gb: new Map() }

/** The dictionary, with a work's own words. */
export class Speller {
  readonly #own: Map<string, string>

  constructor(
    private readonly dialect: Dialect,
    ownPhrases: readonly string[],
  ) {
    const words = ownPhrases.flatMap((phrase) => phrase.match(wordPattern) ?? [])
    this.#own = new Map(words.map((word) => [straight(word).toLowerCase(), word]))
  }

  #isOwn(word: string): boolean {
    const lower = word.toLowerCase()
    return (
      this.#own.has(lower) ||
      this.#own.has(lower.replace(/s$|'(?:d|ll)$/, '')) ||
      this.#own.has(lower.replace(/es$/, ''))
    )
  }

  suggest(word: string): Promise<string[]> {
    return ask({ dialect: this.dialect, words: [straight(word)], names: [...this.#own.values()] })
  }

  /** The words of a paragraph that are for the dictionary to judge. One in capitals is an abbreviation. */
  #wordsIn(text: string): { written: string; word: string; from: number }[] {
    return [...text.matchAll(wordPattern)]
      .map(({ 0: written, index: from }) => ({ written, word: straight(written), from }))
      .filter(({ word }) => word.length > 1 && word !== word.toUpperCase() && !this.#isOwn(word))
  }

  /** Returns whether any of them is misspelt. */
  async #lookUp(words: string[]): Promise<boolean> {
    const wrong = new Set(await ask({ dialect: this.dialect, words }))
    for (const word of words) verdicts[this.dialect].set(word, !wrong.has(word))
    return wrong.size > 0
  }

  /** Every misspelt word of these paragraphs, with its place in the document. */
  async misspelt(paragraphs: readonly { start: number; text: string }[]): Promise<{ written: string; from: number }[]> {
    const found = paragraphs.flatMap(({ start, text }) =>
      this.#wordsIn(text).map((each) => ({ ...each, from: start + each.from })),
    )
    const known = verdicts[this.dialect]
    await this.#lookUp([...new Set(found.map(({ word }) => word).filter((word) => !known.has(word)))])
    return found.filter(({ word }) => !known.get(word))
  }

  /** Marks the words that are known to be misspelt. It looks up new ones, and calls `outdated` if any of them is. */
  marker(outdated: () => void): Marker {
    const known = verdicts[this.dialect]
    const unknown = new Set<string>()
    const lookUp = async () => {
      const words = [...unknown]
      unknown.clear()
      if (await this.#lookUp(words)) outdated()
    }
    return (text) =>
      this.#wordsIn(text).flatMap(({ written, word, from }) => {
        const to = from + written.length
        // A paragraph's last word may be half typed.
        if (to === text.length) return []
        if (!known.has(word) && !unknown.has(word) && unknown.add(word).size === 1) queueMicrotask(() => void lookUp())
        return known.get(word) === false ? { from, to, attrs: { class: 'misspelt' } } : []
      })
  }
}
