import { distance } from 'fastest-levenshtein'
import type { Block } from './document'
import { findQuote, type Passage } from './quotes'
import { sentencesOf, type Range } from './sentences'

// A quote is followed through edits one save at a time, word by word; in Chinese, each character is a word. One save
// may change less than half of its wording. Over many saves it must keep a third of the words that were first quoted
// and half of their number, so that holding Backspace through it ends as deleting it at once does.

interface Word extends Range {
  text: string
}

const wordPattern = /\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}\p{M}])+/gu

const wordsIn = (text: string): Word[] =>
  Array.from(text.matchAll(wordPattern), ({ 0: word, index }) => ({
    text: word.toLowerCase(),
    from: index,
    to: index + word.length,
  }))

/** Equal, but for a slip of the hand or an ending. */
function alike(a: string, b: string): boolean {
  if (a === b) return true
  const [shorter, longer] = [Math.min(a.length, b.length), Math.max(a.length, b.length)]
  return shorter > 3 && a[0] === b[0] && longer - shorter <= 3 && distance(a, b) * 3 <= longer
}

/** A stretch of a text's words that holds `shared` of a quote's words, in their order. Each pair of ends is inclusive. */
interface Overlap {
  score: number
  shared: number
  inText: [first: number, last: number]
  inQuote: [first: number, last: number]
}

/** Past this many pairs of words to compare, a quote is not looked for. */
const mostComparisons = 4_000_000

/** The best local alignment: a shared word counts for 3, and a word of the text that comes between for -1. */
function bestOverlap(quote: readonly Word[], text: readonly Word[]): Overlap | undefined {
  if (quote.length * text.length > mostComparisons) return undefined
  let best: Overlap | undefined
  // By word of the quote: the best overlap that uses none after it, and the score that is left of it by now.
  const open = new Array<Overlap | undefined>(quote.length)
  const scores = new Int32Array(quote.length)
  text.forEach((word, at) => {
    let [diagonal, diagonalScore]: [Overlap | undefined, number] = [undefined, 0]
    quote.forEach((quoted, index) => {
      const [above, aboveScore, leftScore] = [open[index], scores[index] ?? 0, scores[index - 1] ?? 0]
      let [overlap, score] = aboveScore - 1 > leftScore ? [above, aboveScore - 1] : [open[index - 1], leftScore]
      if (diagonalScore + 3 >= score && alike(quoted.text, word.text)) {
        score = diagonalScore + 3
        overlap = {
          score,
          shared: (diagonal?.shared ?? 0) + 1,
          inText: [diagonal?.inText[0] ?? at, at],
          inQuote: [diagonal?.inQuote[0] ?? index, index],
        }
        if (score > (best?.score ?? 0)) best = overlap
      }
      open[index] = overlap
      scores[index] = score
      diagonal = above
      diagonalScore = aboveScore
    })
  })
  return best
}

/** Where most of a quote's words stand in a text, with any that have taken the place of its first or last ones. */
function nearly(quote: string, text: string): Range | undefined {
  const [quoted, words] = [wordsIn(quote), wordsIn(text)]
  const overlap = bestOverlap(quoted, words)
  if (!overlap || overlap.shared * 2 <= quoted.length) return undefined
  const runsOn = (at: number) => /^[ '’-]?$/.test(text.slice(words[at]?.to, words[at + 1]?.from))
  let [first, last] = overlap.inText
  for (let lost = overlap.inQuote[0]; lost > 0 && first > 0 && runsOn(first - 1); lost--) first--
  for (let lost = quoted.length - 1 - overlap.inQuote[1]; lost > 0 && words[last + 1] && runsOn(last); lost--) last++
  const [from, to] = [words[first]?.from ?? 0, words[last]?.to ?? 0]
  const closing = quote.slice(quoted.at(-1)?.to)
  return { from, to: text.startsWith(closing, to) ? to + closing.length : to }
}

function isStill(original: string, wording: string): boolean {
  const [first, now] = [wordsIn(original), wordsIn(wording)]
  const kept = first.filter((word) => now.some(({ text }) => alike(text, word.text)))
  return now.length * 2 >= first.length && kept.length * 3 >= first.length
}

/** A quote as it stands in a text, and as it was first quoted. */
export interface Followed {
  wording: string
  original: string
  /** The block that it last stood in, if that is known. */
  blockId?: string
}

/** A text's blocks on either side of one save. */
export interface Edit {
  before: readonly Block[]
  after: readonly Block[]
}

/**
 * What the edit wrote, a line for each block, with the sentences that stood already blanked. Another block that had
 * something like the quote is left out, since an edit there is an edit of that.
 */
function writtenAt(home: Block, gone: Passage | undefined, { before, after }: Edit) {
  const old = new Map(before.map(({ id, text }) => [id, text]))
  const mayHold = (id: string) => id === home.id || (gone !== undefined && !nearly(gone.text, old.get(id) ?? ''))
  const blocks = after.filter(({ id, text }) => text !== old.get(id) && mayHold(id))
  const beside = before.map(({ id, text }) =>
    id === home.id && gone ? `${text.slice(0, gone.from)}\n${text.slice(gone.to)}` : text,
  )
  const stood = new Set(sentencesOf(beside.join('\n')))
  const blanked = (text: string) =>
    sentencesOf(text).reduce(
      (rest, each) => (stood.has(each) ? rest.replace(each, ' '.repeat(each.length)) : rest),
      text,
    )
  return { blocks, text: blocks.map(({ text }) => blanked(text)).join('\n') }
}

/** Of a range that a new paragraph break has parted, the longer part. */
function passageAt(blocks: readonly Block[], range: Range): Passage | undefined {
  let start = 0
  const parts = blocks.map((block) => {
    const [from, to] = [Math.max(0, range.from - start), Math.max(0, range.to - start)]
    start += block.text.length + 1
    const text = block.text.slice(from, to)
    return { block, from, to: from + text.length, text }
  })
  return parts.sort((a, b) => b.text.length - a.text.length)[0]
}

/**
 * The passage that an edit has made of a quote which it left nowhere whole. Undefined if the quote was deleted, or
 * replaced by something else: a sentence like it that stood in the text already is never taken for it.
 */
export function findReworded({ wording, original, blockId }: Followed, edit: Edit): Passage | undefined {
  const places = findQuote(edit.before, wording)
  const gone = places.find(({ block }) => block.id === blockId) ?? places[0]
  const home = gone?.block ?? edit.before.find(({ id }) => id === blockId)
  // A quote that was missing already comes back only as words that this edit has brought.
  if (!home || (!gone && nearly(original, home.text))) return undefined
  const { blocks, text } = writtenAt(home, gone, edit)
  for (const quote of new Set([wording, original])) {
    const range = nearly(quote, text)
    if (range && isStill(original, text.slice(range.from, range.to))) return passageAt(blocks, range)
  }
  return undefined
}
