import { firstPassing } from '@shared/bisect'
import { isSceneBreak } from '@shared/prose/document'
import { sentenceSpans } from '@shared/prose/sentences'
import { estimateTokens } from '@shared/prose/text'

// Where a reply says the end of the text before it again. The writer is asked to open with a lead-in, which leaves no
// doubt of what stands between its last character and the next. The rest is for models that do otherwise.

/** In tokens: a lead-in's least and most, and the least overlap that is no accident whatever its punctuation. */
const tokens = { leastLeadIn: 10, mostLeadIn: 40, sure: 6 }

/** A letter or digit of a script that puts spaces between its words. */
const alphabetic = /(?!\p{Script=Han})[\p{L}\p{N}]/u
const han = /\p{Script=Han}/u

export const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}]+/gu, '')

/** The offset in `text` that follows its first `count` letters. */
function offsetAfter(text: string, count: number): number {
  if (count === 0) return 0
  let seen = 0
  for (const { 0: letters, index } of text.matchAll(/[\p{L}\p{N}]+/gu)) {
    if ((seen += letters.length) >= count) return index + letters.length - (seen - count)
  }
  return text.length
}

/** The words that a continuation of `text` is asked to open with: its last sentence or so, as far as that got. */
export function leadInOf(text: string): string {
  const whole = text.trim()
  const from = firstPassing(whole.length, (at) => estimateTokens(whole.slice(at)) <= tokens.mostLeadIn)
  const end = from > 0 ? whole.slice(from).replace(/^(?:[\p{Script=Latin}\d’']*\s+|[\uDC00-\uDFFF])/u, '') : whole
  const start = sentenceSpans(end).findLast((span) => estimateTokens(end.slice(span.from)) >= tokens.leastLeadIn)
  return end.slice(start?.from)
}

/** A model may copy a mark in another style. */
const styleless = (mark: string): string => mark.normalize('NFKC').replace(/[“”‘’'「」『』]/, '"')

/** The offset in `reply`, from `at` on, that follows its copy of the marks and spaces that end `before`. */
function afterClosingMarks(before: string, reply: string, at: number): number {
  for (const mark of before.slice(offsetAfter(before, lettersOf(before).length))) {
    const next = mark.trim() ? reply.length - reply.slice(at).trimStart().length : at
    if (reply[next] && styleless(reply.charAt(next)) === styleless(mark)) at = next + 1
  }
  return at
}

const neverDoubledMarks = /^[。，、；：,;:“”「」【】]+$/
const neverDoubled = /[的了着吗呢吧我你他她它们是在把被也就都又和与这那从却]/

/** Whether a Chinese character that ends `before`, and opens `said`, is said again. 慢|慢地 and 海塘|塘工 are meant twice. */
function isCharacterAgain(before: string, said: string): boolean {
  const [end, character] = [before.slice(-12), said.charAt(0)]
  const words = new Intl.Segmenter('zh', { granularity: 'word' })
  const standsAlone = words.segment(end).containing(end.length - 1)?.index === end.length - 1
  const makesWord = words.segment(end + said.slice(0, 4)).containing(end.length)?.index !== end.length
  if (!standsAlone || makesWord) return false
  if (neverDoubled.test(character)) return true
  return said[1] !== said[2] && before.includes(said.slice(0, 2)) && !before.includes(character + character)
}

/** Whether a few `words`, which end `before` and open the reply, are said again rather than meant twice. */
function isSaidAgain(before: string, reply: string, words: string): boolean {
  const [old, said] = [before.trimEnd(), reply.trimStart()]
  const [earlier, next] = [old.slice(0, -words.length), said.charAt(words.length)]
  const endsInWord = alphabetic.test(words.slice(-1))
  if (!lettersOf(words))
    return isSceneBreak(words) || (said === reply && old === before && neverDoubledMarks.test(words))
  const splitsWord = alphabetic.test(earlier.slice(-1)) || /(?:\p{L}['’]|\d[.,:])$/u.test(earlier)
  if (alphabetic.test(words.charAt(0)) && splitsWord) return false
  // "the " and "theatre".
  if (old !== before) return !(endsInWord && alphabetic.test(next))
  // "had" and " had".
  if (said !== reply)
    return /[\p{L}\p{N}]$/u.test(words) && (reply.startsWith('\n') || /\s|\p{Script=Han}./u.test(words))
  if (words.length === 1 && han.test(words)) return isCharacterAgain(before, said)
  // 一步|一步 and 走着|走着.
  return !/^(?:一\p{Script=Han}|\p{Script=Han}着)$/u.test(words)
}

/** The offset in `reply` that follows its copy of the end of `before`; undefined if it opens with none. */
export function overlapEnd(before: string, reply: string): number | undefined {
  const [old, said] = [lettersOf(before), lettersOf(reply)]
  const leadIn = lettersOf(leadInOf(before)).length
  for (let length = Math.min(old.length, said.length); length >= 0; length--) {
    const copy = said.slice(0, length)
    if (!old.endsWith(copy)) continue
    if (length < leadIn && estimateTokens(copy) < tokens.sure) break
    return afterClosingMarks(before, reply, offsetAfter(reply, length))
  }
  const opening = reply.trimStart().slice(0, 60)
  for (let length = opening.length; length > 0; length--) {
    const words = opening.slice(0, length)
    if (!before.trimEnd().endsWith(words) || !isSaidAgain(before, reply, words)) continue
    const end = reply.indexOf(words) + length
    return afterClosingMarks(before.slice(before.trimEnd().length), reply, end)
  }
  return undefined
}
