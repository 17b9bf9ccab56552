import type { HelpAction, PassageChoice } from '@shared/contract/help'
import { FubiError, invalid } from '@shared/errors'
import { linesIn, locateAnchor, type Anchor, type Prose } from '@shared/prose/anchors'
import type { Doc } from '@shared/prose/document'
import { findQuote } from '@shared/prose/quotes'
import { sentenceSpans, type Range } from '@shared/prose/sentences'

/** In characters. */
const longestPassage = 20_000

const noPassage = () => new FubiError('no_passage', 'There is no prose at that place in the chapter.')

/** A point in a blank line, a note or a table counts as the end of the prose before it. */
function offsetOf(doc: Doc, { lines }: Prose, { blockId, offset }: { blockId: string; offset: number }): number {
  const at = doc.content.findIndex(({ attrs }) => attrs.id === blockId)
  if (at < 0) throw noPassage()
  const upToHere = new Set(doc.content.slice(0, at + 1))
  const line = lines.findLast(({ block }) => upToHere.has(block))
  return line?.block.attrs.id === blockId ? Math.min(line.from + offset, line.to) : (line?.to ?? 0)
}

function runsOf({ lines }: Prose, blockIds: readonly string[]): Range[] {
  const runs: Range[] = []
  for (const { from, to } of lines.filter(({ block }) => blockIds.includes(block.attrs.id))) {
    const last = runs.at(-1)
    if (last?.to === from - 1) last.to = to
    else runs.push({ from, to })
  }
  return runs
}

type Choice = Exclude<PassageChoice, { sameAs: string }> | Anchor

function rangesOf(doc: Doc, prose: Prose, choice: Choice): Range[] {
  if ('twins' in choice) return [locateAnchor(prose, choice) ?? []].flat()
  if ('blockIds' in choice) return runsOf(prose, choice.blockIds)
  if ('quote' in choice) return findQuote([{ id: '', text: prose.text }], choice.quote).slice(0, 1)
  const [from, to] = [offsetOf(doc, prose, choice.from), offsetOf(doc, prose, choice.to)]
  return [{ from: Math.min(from, to), to: Math.max(from, to) }]
}

function trimmed(text: string, { from, to }: Range): Range {
  const words = text.slice(from, to)
  const start = from + words.length - words.trimStart().length
  return { from: start, to: start + words.trim().length }
}

/** The passages that help is asked for. A continuation is anchored on the sentence that it follows. */
export function passagesOf(doc: Doc, prose: Prose, choice: Choice, action: HelpAction): Range[] {
  const ranges = rangesOf(doc, prose, choice).map((range) => {
    if (action === 'continue') return sentenceSpans(prose.text.slice(0, range.to)).at(-1)
    return trimmed(prose.text, range.from < range.to ? range : (linesIn(prose, range)[0] ?? range))
  })
  const passages = ranges.flatMap((range) => (range && range.from < range.to ? range : []))
  if (passages.length === 0) throw noPassage()
  if (passages.some(({ from, to }) => to - from > longestPassage))
    throw invalid('too_long', `A passage can have at most ${longestPassage} characters.`, { limit: longestPassage })
  return passages
}
