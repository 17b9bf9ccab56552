const buckets = 1024

/** A text that is searched for many short words. Its characters are chained at the first search. */
export class Concordance {
  /** For each place, the one before it whose character is in the same bucket; then each bucket's last. -1 is none. */
  #chains: Int32Array | undefined

  constructor(readonly text: string) {}

  #chain(): Int32Array {
    const { text } = this
    const chains = new Int32Array(text.length + buckets).fill(-1, text.length)
    for (let at = 0; at < text.length; at++) {
      const bucket = text.length + (text.charCodeAt(at) % buckets)
      chains[at] = chains[bucket] ?? -1
      chains[bucket] = at
    }
    return chains
  }

  /** Adds to `uses` each use of a word of two characters or more. Any character may stand in the place `open`. */
  collect(uses: string[], word: string, open: number): void {
    const { text } = this
    const chains = (this.#chains ??= this.#chain())
    const anchor = word.length - (open === word.length - 1 ? 2 : 1)
    for (
      let at = chains[text.length + (word.charCodeAt(anchor) % buckets)] ?? -1;
      at >= anchor;
      at = chains[at] ?? -1
    ) {
      const from = at - anchor
      let same = 0
      while (same < word.length && (same === open || text.charCodeAt(from + same) === word.charCodeAt(same))) same++
      if (same === word.length && from + same <= text.length) uses.push(text.slice(from, from + same))
    }
  }
}

/** It reads no further text once it has `enough`. */
export function usesIn(texts: readonly Concordance[], word: string, { open = -1, enough = Infinity } = {}): string[] {
  const uses: string[] = []
  for (const text of texts) if (uses.length < enough) text.collect(uses, word, open)
  return uses
}
