import { diffArrays } from 'diff'
import { sum } from '../sum'
import type { Replacement } from './rewrite'

/** What a length counts: a Chinese character, a word, or one mark or space. */
const unitsOf = (text: string): string[] => text.match(/(?:(?!\p{Script=Han})[\p{L}\p{N}\p{M}])+|[^]/gu) ?? []
const wordCount = (text: string): number => unitsOf(text).filter((unit) => /[\p{L}\p{N}]/u.test(unit)).length

/** Two rewritten stretches share so few words by chance. */
const chance = 2
/** A text has been rewritten whole if it keeps less than this share of the words, or differs by more units than this. */
const leastKept = 1 / 3
const longestSearch = 1500

/**
 * The smallest replacements that turn `old` into `text`, in order: by character in Chinese, by word in English. A word
 * or two between longer changes counts as changed with them.
 */
export function leastChanges(old: string, text: string): Replacement[] {
  const parts = diffArrays(unitsOf(old), unitsOf(text), { maxEditLength: longestSearch })
  const kept = sum(parts?.map(({ added, removed, value }) => (added || removed ? 0 : wordCount(value.join('')))) ?? [])
  if (!parts || kept < Math.min(wordCount(old), wordCount(text)) * leastKept) return [{ from: 0, to: old.length, text }]
  const found: Replacement[] = []
  let at = 0
  for (const { added, removed, value } of parts) {
    const [from, words] = [at, value.join('')]
    if (!added) at += words.length
    if (!added && !removed) continue
    const last = found.at(-1)
    if (last?.to === from) Object.assign(last, { to: at, text: last.text + (added ? words : '') })
    else found.push({ from, to: at, text: added ? words : '' })
  }

  const changes: Replacement[] = []
  for (const change of found) {
    const last = changes.at(-1)
    const between = old.slice(last?.to, change.from)
    const shared = wordCount(between)
    if (last && shared <= chance && shared < Math.min(wordCount(last.text), wordCount(change.text)))
      Object.assign(last, { to: change.to, text: last.text + between + change.text })
    else changes.push(change)
  }
  return changes
}
