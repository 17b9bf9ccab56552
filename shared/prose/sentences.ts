/** A text's sentences, each with its closing marks. */
export function sentencesOf(text: string): string[] {
  const sentences = text.match(/[^\n]*?(?:[。！？]+[”’」』）]*|[.!?]+["”’)]*(?=\s|$)|(?=\n)|$)/g) ?? []
  return sentences.map((sentence) => sentence.trim()).filter(Boolean)
}

/** What to look for a text by: each pair of Chinese characters, and the stem of each longer word, in lower case. */
export function termsOf(text: string): string[] {
  const pairs = Array.from(text.matchAll(/(?=(\p{Script=Han}{2}))/gu), ([, pair = '']) => pair)
  const stems = text.toLowerCase().match(/(?<![\p{Script=Latin}\d])(?:\p{Script=Latin}{4,6}|\d+)/gu) ?? []
  return [...new Set([...pairs, ...stems])]
}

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
