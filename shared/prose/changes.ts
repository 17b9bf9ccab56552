import { diffArrays } from 'diff'
import { sum } from '../sum'
import { differenceOf } from './difference'
import type { Replacement } from './rewrite'

const endsClause = /[\n，。！？；：…]|[,.!?;:]["”’)]* /

/**
 * Fits a replacement to a text of this length. `differenceOf` ends every paragraph with a line break, which a text's
 * last one lacks.
 */
function within(length: number, { from, to, text }: Replacement): Replacement {
  if (to <= length) return { from, to, text }
  if (text && from <= length) return { from, to: length, text: text.slice(0, -1) }
  return { from: from - 1, to: length, text: text && `\n${text.slice(0, -1)}` }
}

/**
 * The replacements that turn `old` into `text`, in order. Changes within one clause are joined, so the text still reads
 * when only some of the replacements are made.
 */
export function changesBetween(old: string, text: string): Replacement[] {
  const changes: Replacement[] = []
  let at = 0
  for (const { change, text: words } of differenceOf(old, text)) {
    const from = at
    if (change !== 'added') at += words.length
    if (!change) continue
    const added = change === 'added' ? words : ''
    const last = changes.at(-1)
    const between = `${old}\n`.slice(last?.to, from)
    if (last && !endsClause.test(between)) Object.assign(last, { to: at, text: last.text + between + added })
    else changes.push({ from, to: at, text: added })
  }
  return changes
    .map((change) => within(old.length, change))
    .filter(({ from, to, text }) => old.slice(from, to) !== text)
}

/** A text in the units by which it is compared: a Chinese character, a word, or one mark or space. */
export const unitsOf = (text: string): string[] => text.match(/(?:(?!\p{Script=Han})[\p{L}\p{N}\p{M}])+|[^]/gu) ?? []
const wordCount = (text: string): number => unitsOf(text).filter((unit) => /[\p{L}\p{N}]/u.test(unit)).length

/** Up to this many unchanged words between two changes are taken for a coincidence. */
const coincidence = 2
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
    if (last && shared <= coincidence && shared < Math.min(wordCount(last.text), wordCount(change.text)))
      Object.assign(last, { to: change.to, text: last.text + between + change.text })
    else changes.push(change)
  }
  return changes
}
