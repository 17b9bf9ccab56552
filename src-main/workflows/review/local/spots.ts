import { firstPassing } from '@shared/bisect'
import type { Place } from '@shared/contract/review'
import { placeOf } from '../findings/new-finding'

/** A stretch of the text, by offsets. */
export interface Span {
  from: number
  to: number
}

export const spanOf = ({ index, 0: text }: RegExpExecArray): Span => ({ from: index, to: index + text.length })

const clauseEnd = /[\n，。！？；：．“”「」『』",!?;:]/
const sentenceEnd = /[\n。！？．!?]/
const lineEnd = /\n/
const farthest = 120

const isFullStop = (text: string, at: number): boolean =>
  text[at] === '.' &&
  !/\w/.test(text.charAt(at + 1)) &&
  !/\b(?:Mr|Mrs|Ms|Dr|St)$/.test(text.slice(Math.max(0, at - 4), at))

function widen(text: string, { from, to }: Span, end: RegExp): Span {
  const ends = (at: number) => end.test(text.charAt(at)) || (end !== lineEnd && isFullStop(text, at))
  let [start, stop] = [from, to]
  while (start > 0 && !ends(start - 1) && (from - start < farthest || /[\w\uDC00-\uDFFF]/.test(text.charAt(start))))
    start--
  while (stop < text.length && !ends(stop) && (stop - to < farthest || /[\w\uDC00-\uDFFF]/.test(text.charAt(stop))))
    stop++
  while (start < from && /\s/.test(text.charAt(start))) start++
  return { from: start, to: stop }
}

export const clauseAround = (text: string, span: Span): Span => widen(text, span, clauseEnd)
export const sentenceAround = (text: string, span: Span): Span => widen(text, span, sentenceEnd)

/**
 * A place whose quote is the span's clause, or as much more as makes it the first such in the text, since a quote is
 * looked up by its words. `replacement` stands in the span's place in the fix.
 */
export function placeAt(text: string, span: Span, more: Partial<Place> & { replacement?: string } = {}): Place {
  const { replacement, ...rest } = more
  const isFirst = ({ from, to }: Span) => text.indexOf(text.slice(from, to)) === from
  const { from, to } =
    [clauseAround(text, span), sentenceAround(text, span)].find(isFirst) ?? widen(text, span, lineEnd)
  const fix = replacement === undefined ? null : text.slice(from, span.from) + replacement + text.slice(span.to, to)
  return placeOf(text.slice(from, to), { fix, ...rest })
}

/** Of spans that are in order and apart, those that overlap `span`. */
export function overlapping(spans: readonly Span[], { from, to }: Span): Span[] {
  return spans.slice(
    firstPassing(spans.length, (at) => (spans[at]?.to ?? 0) > from),
    firstPassing(spans.length, (at) => (spans[at]?.from ?? to) >= to),
  )
}

export const within = (spans: readonly Span[], at: number): boolean =>
  overlapping(spans, { from: at, to: at + 1 }).length > 0
