import { differenceOf } from './difference'
import type { Replacement } from './rewrite'

const endsClause = /[\n，。！？；：…]|[,.!?;:]["”’)]* /

/** A difference ends each paragraph with a line break, which the last paragraph of a text does not have. */
function within(length: number, { from, to, text }: Replacement): Replacement {
  if (to <= length) return { from, to, text }
  if (text && from <= length) return { from, to: length, text: text.slice(0, -1) }
  return { from: from - 1, to: length, text: text && `\n${text.slice(0, -1)}` }
}

/**
 * The replacements that turn `old` into `text`, in order. Those in one clause are one, since half of a reworded clause
 * would not read; so any of them can be made without the others.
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
