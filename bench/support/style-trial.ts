import { Converter } from 'opencc-js'
import { linesOf } from '@shared/prose/document'
import { countLength } from '@shared/prose/text'
import { driftScorer, shortestScored, usualThreshold } from '../../src-main/story/style/drift'
import { addCounts, distanceFrom, habitsOf, type Counts } from '../../src-main/story/style/habits'
import { evenlySpaced } from '../../src-main/story/style/spacing'
import type { OpenNovel } from './novels'

const toSimplified = Converter({ from: 't', to: 'cn' })

/** One script and one set of marks, so that what is told apart is the authors and not the transcribers. */
export function normalised(text: string, language: OpenNovel['language']): string {
  const plain = text.replace(/^(?:更新时间|[-_*\s]+$).*/gm, '')
  if (language === 'en')
    return plain.replace(/[“”]/g, '"').replace(/[‘’]/g, "'").replace(/-{2,}/g, '—').replace(/[_*]/g, '')
  return toSimplified(plain)
    .replace(/[^\p{Script=Han}\n，,、；;：:。．.！!？?]/gu, '')
    .replace(/[,、；;：:]/g, '，')
    .replace(/[．.！!？?]/g, '。')
}

const paragraphsTried = 300

/** Learns each novel's first half, and gives each chapter of the second halves to the nearest fingerprint. */
export function tryStyles(novels: readonly OpenNovel[]) {
  const books = novels.map(({ chapters, language, ...novel }) => {
    const texts = chapters.map(({ text }) => normalised(text, language))
    const [learnt, rest] = [texts.slice(0, texts.length >> 1), texts.slice(texts.length >> 1)]
    const habits = learnt.reduce<Counts>((total, text) => addCounts(total, habitsOf(text, language)), {})
    const paragraphsOf = (half: string[]) =>
      evenlySpaced(
        half.flatMap(linesOf).filter((line) => countLength(line, language) >= shortestScored[language]),
        paragraphsTried,
      )
    const drift = driftScorer(habits, paragraphsOf(learnt), language)
    return { ...novel, language, rest, distance: distanceFrom(habits), drift, paragraphs: paragraphsOf(rest) }
  })
  return books.map((book) => {
    const rivals = books.filter((other) => other !== book && other.language === book.language)
    const right = book.rest
      .map((text) => habitsOf(text, book.language))
      .filter((habits) => rivals.every((other) => book.distance(habits) < other.distance(habits))).length
    const flagged = (paragraphs: string[]) =>
      paragraphs.filter((text) => (book.drift?.(text) ?? 0) > usualThreshold).length / paragraphs.length
    const drifting = { own: flagged(book.paragraphs), others: flagged(rivals.flatMap(({ paragraphs }) => paragraphs)) }
    return {
      title: book.title,
      heldOut: book.heldOut,
      language: book.language,
      right,
      tried: book.rest.length,
      drifting,
    }
  })
}
