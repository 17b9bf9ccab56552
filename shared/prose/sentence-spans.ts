import { sentencesOf } from './sentences'

export interface Range {
  from: number
  to: number
}

/** Where each of a text's sentences stands. */
export function sentenceSpans(text: string): Range[] {
  let to = 0
  return sentencesOf(text).map((sentence) => {
    const from = text.indexOf(sentence, to)
    to = from + sentence.length
    return { from, to }
  })
}
