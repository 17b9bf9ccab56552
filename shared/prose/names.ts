interface TrieNode {
  name?: string
  next?: Map<number, TrieNode>
}

const wordCharacter = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d]/u
const insideWord = (text: string, at: number): boolean =>
  wordCharacter.test(text.charAt(at - 1)) && wordCharacter.test(text.charAt(at))

/** Finds a set of names in text. A name in an alphabet matches whole words only. */
export class NameMatcher {
  readonly #root: TrieNode = {}
  /** Marks the characters that may start a name. Few do, and this tells sooner than the trie. */
  readonly #initials = new Uint8Array(2 ** 14)

  constructor(names: Iterable<string>) {
    for (const name of names) {
      let node = this.#root
      for (let at = 0; at < name.length; at++) {
        node.next ??= new Map()
        const child = node.next.get(name.charCodeAt(at)) ?? {}
        node.next.set(name.charCodeAt(at), child)
        node = child
      }
      node.name = name
      this.#initials[name.charCodeAt(0) % 2 ** 14] = 1
    }
  }

  /** The names in the text, leftmost and longest first, as if those that are not `known` were not in the set. */
  find(text: string, known?: (name: string) => boolean): { name: string; at: number }[] {
    const found: { name: string; at: number }[] = []
    for (let at = 0; at < text.length;) {
      const name = this.#mayStart(text, at) ? this.#longestAt(text, at, known) : undefined
      if (name) found.push({ name, at })
      at += name?.length ?? 1
    }
    return found
  }

  /**
   * Counts the stretches of text that names cover, where names that overlap make one stretch. `find` gives the same
   * names for the stretches as for the text, whichever are `known`: so one index serves every point in the story.
   */
  stretches(text: string): Map<string, number> {
    const counts = new Map<string, number>()
    let start = 0
    let end = 0
    for (let at = 0; at <= text.length; at++) {
      if (at === end && start < end) {
        const stretch = text.slice(start, end)
        counts.set(stretch, (counts.get(stretch) ?? 0) + 1)
      }
      const name = at < text.length && this.#mayStart(text, at) && this.#longestAt(text, at)
      if (!name) continue
      if (at >= end) start = at
      end = Math.max(end, at + name.length)
    }
    return counts
  }

  #mayStart(text: string, at: number): boolean {
    return this.#initials[text.charCodeAt(at) % 2 ** 14] === 1
  }

  #longestAt(text: string, start: number, known?: (name: string) => boolean): string | undefined {
    let longest: string | undefined
    let node = this.#root.next?.get(text.charCodeAt(start))
    for (let end = start + 1; node; end++) {
      if (node.name && !insideWord(text, end) && (known?.(node.name) ?? true)) longest = node.name
      node = node.next?.get(text.charCodeAt(end))
    }
    return longest && !insideWord(text, start) ? longest : undefined
  }
}
