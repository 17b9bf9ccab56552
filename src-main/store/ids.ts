import { createHash } from 'node:crypto'
import { typeidUnboxed } from 'typeid-js'

// After its type, an id has a head of 20 characters, which holds the time and is unique by itself, and a random tail
// of 6. The copy of a work that is restored beside itself has the same heads and other tails.
const headLength = 20
const suffixLength = 26
const digits = '0123456789abcdefghjkmnpqrstvwxyz'

/** Finds ids in any text, from the underscore on, and captures their heads. */
export const idPattern = /_([0-7][0-9a-z]{19})[0-9a-z]{6}/g

let lastHead = ''

function successor(head: string): string {
  const next = digits[digits.indexOf(head.slice(-1)) + 1]
  return next ? head.slice(0, -1) + next : `${successor(head.slice(0, -1))}0`
}

/** A typed id such as `chapter_01j…`. Ids sort in the order of their making, even when the clock is set back. */
export function newId(type: string): string {
  const id = typeidUnboxed(type)
  const head = id.slice(-suffixLength, headLength - suffixLength)
  lastHead = head > lastHead ? head : successor(lastHead)
  return `${type}_${lastHead}${tailOf(id)}`
}

export const tailOf = (id: string): string => id.slice(headLength - suffixLength)

/** Makes every later id sort after those in this text. */
export function continueIdsAfter(text: string): void {
  for (const [, head = ''] of text.matchAll(idPattern)) if (head > lastHead) lastHead = head
}

/** The text as it is in every copy of its work. A hash that covers ids covers this. */
export const withoutIdTails = (text: string): string => text.replace(idPattern, '_$1')

export const hashOf = (text: string): string => createHash('sha256').update(text).digest('hex')
