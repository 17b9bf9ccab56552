// Prompts repeat each other's sentences, so a stored text may borrow stretches from texts that were stored before it.

/** A text's own characters, or `length` characters of the text with that hash. */
export type Stretch = string | [hash: string, from: number, length: number]

/** With its underscores escaped: a work that is restored as a copy gets new ids wherever they show, and a hash would fail. */
export const encodeStretches = (stretches: readonly Stretch[]): string =>
  JSON.stringify(stretches).replaceAll('_', '\\u005f')

/** A sentence, or as much of one as reads the same inside a JSON string. A shorter one is cheaper to repeat. */
const sentences = /(?<!\\)[^\n"\\。！？.!?…⟦⟧]{12,}/g
const mostRemembered = 50_000
/** To read a text is to unpack all of its lenders. */
const mostLenders = 16

interface Origin {
  hash: string
  text: string
  from: number
}

/** Where each recent sentence was first stored. It may name a text that was rolled back, so callers say which are there. */
export class SentenceIndex {
  #origins = new Map<string, Origin>()

  #note(sentence: string, origin: Origin): void {
    this.#origins.delete(sentence)
    this.#origins.set(sentence, origin)
    if (this.#origins.size > 1.2 * mostRemembered) this.#origins = new Map([...this.#origins].slice(-mostRemembered))
  }

  /** The hashes of the texts that could lend this one most. */
  lendersOf(text: string): string[] {
    const lent = new Map<string, number>()
    for (const [sentence] of text.matchAll(sentences)) {
      const hash = this.#origins.get(sentence)?.hash
      if (hash) lent.set(hash, (lent.get(hash) ?? 0) + sentence.length)
    }
    return [...lent]
      .sort((a, b) => b[1] - a[1])
      .slice(0, mostLenders)
      .map(([hash]) => hash)
  }

  /** Cuts a text into stretches, borrowing only from `stored`, and remembers the sentences that are its own. */
  stretchesOf(hash: string, text: string, stored: ReadonlySet<string>): Stretch[] {
    const stretches: Stretch[] = []
    let done = 0
    for (const { 0: sentence, index } of text.matchAll(sentences)) {
      const origin = this.#origins.get(sentence)
      if (!origin || !stored.has(origin.hash)) {
        this.#note(sentence, { hash, text, from: index })
        continue
      }
      this.#note(sentence, origin)
      const last = stretches.at(-1)
      const between = text.slice(done, index)
      const goesOn =
        Array.isArray(last) &&
        last[0] === origin.hash &&
        last[1] + last[2] + between.length === origin.from &&
        origin.text.startsWith(between, last[1] + last[2])
      if (goesOn) last[2] += between.length + sentence.length
      else stretches.push(between, [origin.hash, origin.from, sentence.length])
      done = index + sentence.length
    }
    return [...stretches, text.slice(done)].filter((stretch) => stretch !== '')
  }
}
