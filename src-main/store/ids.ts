import { createHash } from 'node:crypto'
import { typeidUnboxed } from 'typeid-js'

/** A typed id such as `chapter_01j…`. Ids sort in the order of their making. */
export const newId = (type: string): string => typeidUnboxed(type)

export const hashOf = (text: string): string => createHash('sha256').update(text).digest('hex')
