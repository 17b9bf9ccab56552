/** The text is compared with itself in stretches of this many letters. */
const stretchLength = 12
/** About how many tokens with nothing new in them make a loop. */
const shortestLoop = 200
/** How often a loop must repeat itself. A chorus that is sung four times in a row is not yet one. */
const fewestRounds = 4
/** So many characters with no letter among them are a loop of marks or spaces. */
const longestWordless = 2000

const isLetter = (character: string): boolean => /[\p{L}\p{N}]/u.test(character)
const tokensIn = (character: string): number => (/[\p{Script=Han}.!?。！？]/u.test(character) ? 1 : 1 / 3)

/**
 * Reads a text as it streams, and finds where a model has begun to repeat itself: a long run with nothing new in it,
 * which also repeats within itself. Only letters and the full stops after them are read, so layout and table rules do
 * not count. Any new word ends a run, so refrains, lists and records with the same keys are no loops.
 */
export class LoopFinder {
  /** The offset at which the text began to repeat, once it loops. */
  start: number | undefined
  readonly #seen = new Set<string>()
  readonly #run = { from: 0, letters: 0, tokens: 0, stretches: new Set<string>() }
  /** The latest letters, and where each stands. */
  readonly #recent: { character: string; offset: number }[] = []
  #offset = 0
  #wordless = 0

  read(text: string): this {
    for (const character of text) {
      const letter = isLetter(character)
      if (letter || (this.#wordless === 0 && /[.!?。！？]/.test(character))) this.#note(character)
      this.#offset += character.length
      this.#wordless = letter ? 0 : this.#wordless + character.length
      if (this.#wordless >= longestWordless) this.start ??= this.#offset - this.#wordless + 1
    }
    return this
  }

  #note(character: string): void {
    const [recent, run] = [this.#recent, this.#run]
    if (recent.push({ character, offset: this.#offset }) > stretchLength) recent.shift()
    const stretch = recent.map((each) => each.character).join('')
    if (!this.#seen.has(stretch)) {
      this.#seen.add(stretch)
      run.letters = run.tokens = 0
      if (run.stretches.size > 0) run.stretches.clear()
      return
    }
    if (run.letters++ === 0) run.from = recent[0]?.offset ?? 0
    run.tokens += tokensIn(character)
    run.stretches.add(stretch)
    if (run.tokens >= shortestLoop && run.letters >= fewestRounds * run.stretches.size) this.start ??= run.from
  }
}

/** The offset at which a text begins to loop, if it does. */
export const loopStart = (text: string): number | undefined => new LoopFinder().read(text).start
