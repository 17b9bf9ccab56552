import { isSceneBreak } from './document'
import { sentencesOf, sentenceSpans, type Range } from './sentences'

/** How many characters two texts share at their starts, and how many more at their ends. */
export function sharedEnds(one: string, other: string): [start: number, end: number] {
  const most = Math.min(one.length, other.length)
  let [start, end] = [0, 0]
  while (start < most && one[start] === other[start]) start++
  while (start + end < most && one[one.length - 1 - end] === other[other.length - 1 - end]) end++
  return [start, end]
}

export type Sentence = Range & { text: string }

export interface SentenceChanges {
  /** The sentences of the old text that the new one lacks. Of a doubled sentence, each copy counts. */
  gone: Sentence[]
  /** Those of the new text that the old one lacked. */
  came: string[]
  /** Whether these words are part of an added sentence, as a half-typed sentence is once it has been finished. */
  grew: (words: string) => boolean
}

/** Past this many comparisons of characters, no sentence is taken to have grown. */
const mostComparisons = 1e8

export function sentenceChanges(old: string, text: string): SentenceChanges {
  const [start, end] = sharedEnds(old, text)
  const from = old.slice(0, start).lastIndexOf('\n') + 1
  const lineEnd = old.indexOf('\n', old.length - end)
  const tail = lineEnd < 0 ? 0 : old.length - lineEnd

  const unmatched = new Map<string, number>()
  for (const each of sentencesOf(text.slice(from, text.length - tail)))
    unmatched.set(each, (unmatched.get(each) ?? 0) + 1)
  const gone = sentenceSpans(old.slice(from, old.length - tail)).flatMap((span) => {
    const sentence = { from: from + span.from, to: from + span.to, text: old.slice(from + span.from, from + span.to) }
    const copies = unmatched.get(sentence.text)
    if (copies) unmatched.set(sentence.text, copies - 1)
    return copies ? [] : sentence
  })
  const came = [...unmatched].flatMap(([sentence, copies]) => (copies > 0 ? sentence : []))
  const arrived = came.join('\n')
  return { gone, came, grew: (words) => gone.length * arrived.length < mostComparisons && arrived.includes(words) }
}

/** Joins the sentences of `text` that are neighbours there. A scene break by itself is no passage. */
export function passagesOf(text: string, sentences: readonly Range[]): Sentence[] {
  const runs: Range[] = []
  for (const { from, to } of sentences) {
    const last = runs.at(-1)
    if (last && !text.slice(last.to, from).trim()) last.to = to
    else runs.push({ from, to })
  }
  return runs.map((run) => ({ ...run, text: text.slice(run.from, run.to) })).filter((run) => !isSceneBreak(run.text))
}

/** The passages of `old`, in whole sentences, that `text` no longer has. */
export function removedPassages(old: string, text: string): Sentence[] {
  const { gone, grew } = sentenceChanges(old, text)
  return passagesOf(
    old,
    gone.filter((sentence) => !grew(sentence.text)),
  )
}
