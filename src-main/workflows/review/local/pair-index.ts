import { addTo } from '@shared/group-by'

const keyOf = (text: string, first: number, second: number): number =>
  (text.charCodeAt(first) * 20_011 + text.charCodeAt(second)) & 0x3fffffff

const slots = 2 ** 20

/** Words under pairs of their characters. */
export class PairIndex {
  readonly #words = new Map<number, string[]>()
  /** Nearly all of a text's pairs are no word's, and a bit for each slot tells sooner than the map. */
  readonly #used = new Int32Array(slots / 32)

  #slotsAround(key: number): number {
    return this.#used[(key % slots) >> 5] ?? 0
  }

  add(word: string, first: number, second: number): void {
    const key = keyOf(word, first, second)
    this.#used[(key % slots) >> 5] = this.#slotsAround(key) | (1 << key)
    if (this.#words.get(key)?.at(-1) !== word) addTo(this.#words, key, word)
  }

  /** The words that may have the text's characters at these two places. */
  get(text: string, first: number, second: number): readonly string[] | undefined {
    const key = keyOf(text, first, second)
    return this.#slotsAround(key) & (1 << key) ? this.#words.get(key) : undefined
  }

  get isEmpty(): boolean {
    return this.#words.size === 0
  }
}
