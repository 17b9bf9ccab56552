import { sentencesOf } from '@shared/prose/sentences'
import { countLength, type Language } from '@shared/prose/text'
import grammar from '../../../resources/words/grammar.json'

/** Counts by name. Those of two texts add up to the counts of both. */
export type Counts = Record<string, number>

export function addCounts(total: Counts, more: Counts, times = 1): Counts {
  for (const key in more) total[key] = (total[key] ?? 0) + times * (more[key] ?? 0)
  return total
}

const simplified = new Map(grammar.traditional.split(' ').map((pair) => [pair.charAt(0), pair.charAt(1)]))
const variants = new RegExp(`[${[...simplified.keys()].join('')}．]`, 'g')

/** The text with the grammar of either script in one form. Every offset is kept. */
export const plainScript = (text: string): string => text.replace(variants, (found) => simplified.get(found) ?? '。')

/** Like `sentencesOf`, but a title's full stop ends none. */
export const proseSentences = (text: string): string[] =>
  sentencesOf(text.replace(/\b(Mr|Mrs|Ms|Dr|St)\./g, '$1․')).map((sentence) => sentence.replaceAll('․', '.'))

const marks: Record<string, string> = {
  '，': ',',
  '、': '、',
  '；': ';',
  '：': ':',
  '。': '.',
  '！': '!',
  '？': '?',
  '（': '(',
  '--': '—',
  '——': '—',
  '……': '…',
  '...': '…',
}
const markPattern = /--|——|……|\.\.\.|[，、；：。！？（,;:.!?(—…]/g
const sentenceSteps = { zh: [8, 14, 22, 34, 52], en: [5, 10, 17, 28, 45] }
const classesOf = (classes: Record<string, string>) =>
  new Map(Object.entries(classes).flatMap(([name, words]) => words.split(' ').map((word) => [word, name] as const)))
/** Each function word, with its class. */
export const functionWords = { zh: classesOf(grammar.zh), en: classesOf(grammar.en) }
const tokens = { zh: /\p{Script=Han}/gu, en: /[a-z]+(?:['’][a-z]+)?/g }

/** A word of the subject counts only by its form: its ending, as in a contraction or an adverb, or else its length. */
const shapeOf = (word: string): string =>
  word.length < 3
    ? ''
    : `-${/(?:['’][a-z]+|ing|ly|ed|ion|ness)$/.exec(word)?.[0].replace('’', "'") ?? Math.min(word.length >> 1, 5)}`

/**
 * What a hand does whatever the subject, in three families that a key's first letter names: its function words, its
 * marks, and its sentences' lengths.
 */
export function habitsOf(text: string, language: Language): Counts {
  const counts: Counts = {}
  const note = (key: string) => (counts[key] = (counts[key] ?? 0) + 1)
  const plain = plainScript(text)
  for (const word of plain.toLowerCase().match(tokens[language]) ?? [])
    note(`w${functionWords[language].has(word) ? word : shapeOf(word)}`)
  for (const mark of plain.match(markPattern) ?? []) note(`m${marks[mark] ?? mark}`)
  for (const sentence of proseSentences(plain)) {
    const length = countLength(sentence, language)
    note(`s${sentenceSteps[language].findIndex((step) => length <= step)}`)
  }
  return counts
}

/** The same habits, with function words counted by class. One paragraph has enough of a class to show its lack. */
export function byClass(habits: Counts, language: Language): Counts {
  const counts: Counts = {}
  for (const [key, count] of Object.entries(habits)) {
    const name = key.startsWith('w') && functionWords[language].get(key.slice(1))
    addCounts(counts, { [name ? `w:${name}` : key]: count })
  }
  return counts
}

function familyTotals(habits: Counts): Counts {
  const totals: Counts = {}
  for (const key in habits) totals[key.charAt(0)] = (totals[key.charAt(0)] ?? 0) + (habits[key] ?? 0)
  return totals
}

/**
 * How much less likely a text's habits are under the author's rates than under its own: half the G statistic. With
 * `among`, the text is one of the author's, and is left out of their rates.
 */
export function distanceFrom(author: Counts): (habits: Counts, among?: boolean) => number {
  const authorTotals = familyTotals(author)
  return (habits, among = false) => {
    const totals = familyTotals(habits)
    let sum = 0
    for (const [key, count] of Object.entries(habits)) {
      const total = totals[key.charAt(0)] ?? count
      const known = Math.max(0, (author[key] ?? 0) - (among ? count : 0))
      const knownTotal = Math.max(0, (authorTotals[key.charAt(0)] ?? 0) - (among ? total : 0))
      sum += count * Math.log(count / total / ((known + 0.5) / (knownTotal + 5)))
    }
    return sum
  }
}
