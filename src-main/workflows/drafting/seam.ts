import { firstPassing } from '@shared/bisect'
import { FubiError } from '@shared/errors'
import { sentenceSpans } from '@shared/prose/sentences'
import { sentencesOf } from '@shared/prose/sentences'
import { estimateTokens } from '@shared/prose/text'
import { leadInOf, lettersOf, overlapEnd } from './overlap'

/**
 * What a reply so far makes of a text. Each result starts with the one before it. It throws to end the stream.
 * `ended` says that the reply is whole, or was cut.
 */
export type Shape = (reply: string, ended: false | 'whole' | 'cut') => string

/**
 * What a reply follows: a model's text that was `cut` at any character, paragraphs that the author `kept`, or the
 * author's own words up to the `caret`.
 */
type Seam = 'cut' | 'kept' | 'caret'

/** In tokens: the least that counts as an earlier stretch of the text, said again. */
const leastRepeat = 12
/** So many letters tell a Chinese character that is said again from one that is doubled. */
const lookAhead = 3

export const repeated = (): FubiError => new FubiError('repeated', 'The model repeated the text, and did not go on.')

export const closesSentence = /(?:[。！？…—.!?:：]["”’」』）)】]*|\* \* \*)\s*$/

/** How much of a reply that does not overlap `before` copies whole sentences from further back in it. */
function copyEnd(before: string, reply: string, seam: Seam): number {
  const [old, said] = [lettersOf(before), lettersOf(reply)]
  const length = firstPassing(said.length, (at) => !old.includes(said.slice(0, at + 1)))
  const copy = said.slice(0, length)
  if (estimateTokens(copy) < leastRepeat) return 0
  if (old.startsWith(copy)) throw repeated()
  // A refrain goes on where the cut left it, or starts where a sentence can.
  const starts = (sentence: string) => sentence.length > 0 && copy.startsWith(sentence)
  const outOfPlace =
    /[\p{L}，]$/u.test(before) && /^\p{L}/u.test(reply) && sentencesOf(before).map(lettersOf).some(starts)
  if (seam === 'cut' && !outOfPlace) return 0
  return sentenceSpans(reply).findLast(({ to }) => lettersOf(reply.slice(0, to)).length <= length)?.to ?? 0
}

/** A reply that opens with new words is taken as it stands, but for a space or a break that no text could have meant. */
function spaced(before: string, addition: string, seam: Seam): string {
  if (/\s$/.test(before)) return addition.replace(/^[ \t]+/, '')
  const [lastLine, words] = [before.slice(before.lastIndexOf('\n') + 1), addition.replace(/^\n\n+/, '')]
  const inSentence =
    (/\p{Script=Latin}$/u.test(lastLine) && /^\p{Ll}/u.test(words)) ||
    (/[，。].*\p{Script=Han}$/u.test(lastLine) && /^[\p{Script=Han}，。]/u.test(words))
  const text = inSentence ? words : addition
  // An author stops after a word; a stream stops anywhere.
  const needsSpace =
    seam === 'caret'
      ? /[\p{Script=Latin}\d.,;:!?”]$/u.test(before) && /^[\p{Script=Latin}\d“]/u.test(text)
      : /\p{Ll}{2}(?:[,;!?]”?\|[\p{Script=Latin}“]|\.”?\|[\p{Lu}“])$/u.test(`${before.slice(-4)}|${text.charAt(0)}`)
  return (needsSpace ? ' ' : '') + text
}

/** Whether a reply that was cut had not yet got past saying part of `before` again. */
function isHalfCopy(before: string, reply: string): boolean {
  const [said, leadIn] = [lettersOf(reply), leadInOf(before)]
  if (!said) return leadIn.startsWith(reply.trim())
  const starts = (words: string) => lettersOf(words).startsWith(said)
  return estimateTokens(said) >= leastRepeat || [leadIn, ...sentencesOf(before)].some(starts)
}

/**
 * The part of a reply that goes on from `before`, to be added to it as it is. It is held back while it only repeats,
 * and refused if it starts the text again in other words or never goes on.
 */
export function newPartOf(before: string, seam: Seam): Shape {
  const old = lettersOf(before)
  let found: { start: number; overlaps: boolean } | undefined
  return (reply, ended) => {
    if (!before.trim()) return reply.trimStart()
    if (!found) {
      const said = lettersOf(reply)
      const known = old.includes(said)
      if (!ended && (known || (said.length < lookAhead && old.endsWith(said.charAt(0))))) return ''
      if (ended === 'cut' && known && isHalfCopy(before, reply)) return ''
      const end = overlapEnd(before, reply)
      found = { start: end ?? copyEnd(before, reply, seam), overlaps: end !== undefined }
    }
    const addition = reply.slice(found.start)
    // A text that was cut after its last word has nothing to add to the lead-in.
    const wasWhole = seam === 'cut' && found.overlaps && closesSentence.test(before)
    if (ended === 'whole' && !addition.trim() && !wasWhole) throw repeated()
    return found.overlaps ? addition : spaced(before, addition, seam)
  }
}

/** `before`, and after it what the reply adds. */
export function appendingTo(before: string, seam: Seam = 'cut'): Shape {
  const fresh = newPartOf(before, seam)
  return (reply, ended) => before + fresh(reply, ended)
}
