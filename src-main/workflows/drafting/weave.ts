import { isSceneBreak, linesOf } from '@shared/prose/document'
import { wordsOnly } from '@shared/prose/quotes'
import { sentencesOf } from '@shared/prose/sentences'
import { estimateTokens } from '@shared/prose/text'
import { repeated, type Shape } from './seam'

const marker = /^[[【]\s*(\d+)\s*[\]】]\s*/
const halfSentence = /(?<=^|\n|[。！？.!?…]["”’」』）]*)[^\n。！？.!?…"”’」』）][^\n。！？.!?…]*$/
/** A sentence of fewer tokens than this may well be said twice. */
const shortestRepeat = 8

export const numbered = (text: string): string =>
  linesOf(text)
    .map((line, at) => `[${at + 1}] ${line}`)
    .join('\n')

/**
 * Weaves a reply's paragraphs into `original`, each after the paragraph whose number precedes it. Every paragraph of
 * the original stays, the last stays last, and a sentence that it already has is not added.
 */
export function weavingInto(original: string): Shape {
  const paragraphs = linesOf(original)
  const known = wordsOnly(original)
  const isNew = (sentence: string) => estimateTokens(sentence) < shortestRepeat || !known.includes(wordsOnly(sentence))
  const woven: string[] = []
  let [read, placed, added] = [0, 0, 0]
  let numbers = false

  function placeUpTo(count: number): void {
    woven.push(...paragraphs.slice(placed, count))
    placed = Math.max(placed, count)
  }
  function add(line: string): void {
    const [mark, number] = marker.exec(line) ?? []
    const words = line.slice(mark?.length)
    const repeats = sentencesOf(words).filter((sentence) => !isNew(sentence))
    numbers ||= Boolean(number)
    // A model that writes the whole draft out again shows by its copies where the new words go.
    const copied = (each: string, at: number) => at >= placed && (each === words || each.includes(repeats[0] ?? '\n'))
    const place = numbers ? Number(number ?? 0) : paragraphs.findIndex(copied) + 1
    placeUpTo(Math.min(place, Math.max(1, paragraphs.length - 1)))
    if ((!numbers && placed === 0) || (paragraphs.includes(words) && !(numbers && isSceneBreak(words)))) return
    const fresh = repeats.reduce((rest, sentence) => rest.replace(sentence, ''), words).trim()
    if (fresh) added = woven.push(fresh)
  }

  return (reply, ended) => {
    const end = ended ? reply.length : reply.lastIndexOf('\n') + 1
    const lines = reply.slice(read, end)
    // Half a sentence would stand between two whole paragraphs, where nothing can finish it.
    linesOf(ended === 'cut' ? lines.replace(halfSentence, '') : lines).forEach(add)
    read = end
    if (ended === 'whole' && added === 0) throw repeated()
    if (ended && added > 0) placeUpTo(paragraphs.length)
    return added > 0 ? woven.join('\n') : ''
  }
}
