import { firstPassing } from '@shared/bisect'
import { FubiError } from '@shared/errors'
import { sentenceSpans } from '@shared/prose/sentence-spans'
import { estimateTokens } from '@shared/prose/text'

/** What a reply so far makes of a text. Each result starts with the one before it. It throws to end the stream. */
export type Shape = (reply: string, ended: boolean) => string

/** In tokens: the least that counts as the text's end said again, and as an earlier stretch of it. */
const least = { overlap: 3, repeat: 12 }

export const repeated = (): FubiError => new FubiError('repeated', 'The model repeated the text, and did not go on.')

const squeezed = (text: string): string => text.replace(/\s+/g, '')

/** The offset in `text` that follows its first `count` characters other than white space. */
function offsetAfter(text: string, count: number): number {
  let at = 0
  for (let seen = 0; seen < count; at++) if (text[at]?.trim()) seen++
  return at
}

/** The length of the longest start of `reply` that stands in `text`. */
const echoLength = (text: string, reply: string): number =>
  firstPassing(reply.length, (at) => !text.includes(reply.slice(0, at + 1)))

/** Where the new part of a reply starts, given all of it that repeats `before`. */
function freshStart(before: string, reply: string): number {
  const [old, said] = [squeezed(before), squeezed(reply)]
  const echo = echoLength(old, said)
  const counts = (length: number, tokens: number) => estimateTokens(said.slice(0, length)) >= tokens
  for (let length = echo; counts(length, least.overlap); length--) {
    if (old.endsWith(said.slice(0, length))) return offsetAfter(reply, length)
  }
  if (!counts(echo, least.repeat)) return 0
  if (old.startsWith(said.slice(0, echo))) throw repeated()
  const end = offsetAfter(reply, echo)
  return sentenceSpans(reply).findLast(({ to }) => to <= end)?.to ?? 0
}

/**
 * The part of a reply that goes on from `before`. It is held back while it only repeats, and refused if it starts
 * the text again in other words or never goes on.
 */
export function freshPart(before: string): Shape {
  const old = squeezed(before)
  let start: number | undefined
  return (reply, ended) => {
    if (start === undefined && !ended && old.includes(squeezed(reply))) return ''
    start ??= freshStart(before, reply)
    if (ended && start > 0 && !reply.slice(start).trim()) throw repeated()
    return reply.slice(start)
  }
}

/** A reply never starts with a space, so one is put back where an alphabet needs it. */
export function joined(before: string, addition: string): string {
  const needsSpace = /[\p{Script=Latin}\d.,;:!?”]$/u.test(before) && /^[\p{Script=Latin}\d“]/u.test(addition)
  return before + (needsSpace ? ' ' : '') + addition
}

/** `before`, and after it what the reply adds. */
export function goingOn(before: string): Shape {
  const fresh = freshPart(before)
  return (reply, ended) => joined(before, fresh(reply, ended))
}
