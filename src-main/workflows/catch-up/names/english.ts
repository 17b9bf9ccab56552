import type { Sighting } from './find'

const titles = 'Mr|Mrs|Ms|Dr|St'
const word = String.raw`\p{Lu}(?:['’]\p{Lu})?\p{Ll}+(?:\p{Lu}\p{Ll}+)?(?:-\p{Lu}\p{Ll}+)?`
const run = new RegExp(
  String.raw`(?<![\p{L}'’])(?:(?:${titles})\.? )?${word}(?: (?:(?:de|van|von) )?${word}){0,3}(?![\p{L}])`,
  'gu',
)

const calendar =
  'Monday Tuesday Wednesday Thursday Friday Saturday Sunday January February March April May June July August September October November December Christmas'
const forms =
  'Mr Mrs Ms Dr St Miss Sir Madam Madame Monsieur Lord Lady Doctor Captain Colonel King Queen God Heaven Chapter'
const notNames = new Set(`${calendar} ${forms}`.split(' '))

const speech =
  'said|says|asked|replied|cried|answered|whispered|muttered|shouted|thought|laughed|smiled|nodded|looked|turned|returned|continued|added'
const [speaksAfter, speaksBefore] = [new RegExp(`^ (?:${speech})\\b`), new RegExp(`\\b(?:${speech}) $`)]
const leastCount = 4

/** A name is capitalised where the sentence does not call for it, and is seldom met in lower case. */
export function englishNames(text: string): Sighting[] {
  const lower = new Map<string, number>()
  for (const [each] of text.matchAll(/(?<![\p{L}'’])\p{Ll}+/gu)) lower.set(each, (lower.get(each) ?? 0) + 1)
  const common = (each: string) => lower.get(each.toLowerCase()) ?? 0

  const seen = new Map<string, { count: number; inside: number; acts: number; placed: number; articled: number }>()
  for (const { 0: match, index } of text.matchAll(run)) {
    let [name, before] = [match, text.slice(Math.max(0, index - 12), index)]
    const opens = !/[\p{L},;] $/u.test(before)
    const [first = '', ...rest] = name.split(' ')
    // "Then Jane", at the start of a sentence.
    if (
      opens &&
      rest.length > 0 &&
      common(first) > 2 &&
      !notNames.has(first) &&
      !/^(?:Aunt|Uncle|Captain|Colonel|Doctor)$/.test(first)
    )
      [name, before] = [rest.join(' '), `${first.toLowerCase()} `]
    const after = text.slice(index + match.length, index + match.length + 12)
    const tally = seen.get(name) ?? { count: 0, inside: 0, acts: 0, placed: 0, articled: 0 }
    seen.set(name, tally)
    tally.count++
    if (!opens || name.includes(' ')) tally.inside++
    if (speaksAfter.test(after) || speaksBefore.test(before) || /^['’]s\b/.test(after)) tally.acts++
    if (/\b(?:in|at|into|near|from) $/i.test(before)) tally.placed++
    if (/\b(?:the|an?|your|my|his|her) $/i.test(before)) tally.articled++
  }

  return [...seen].flatMap(([name, { count, inside, acts, placed, articled }]): Sighting[] => {
    if (count < leastCount || inside < count / 5 || notNames.has(name) || common(name) > count) return []
    const type = placed > count / 4 && placed > acts * 3 ? 'place' : 'character'
    const evident =
      type === 'place' || acts > count / 25 || new RegExp(`^(?:${titles}|Miss|Sir|Lady|Lord)\\b`).test(name)
    return [{ name, type, count, sure: evident && articled < count / 4 && common(name) < count / 4 }]
  })
}
