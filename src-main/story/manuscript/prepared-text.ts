import { plainText, type Doc } from '@shared/prose/document'
import { countLength, type Language } from '@shared/prose/text'
import { hashOf } from '../../store/ids'

/** A document with all that is stored beside it. Preparing one needs no database, so a worker can do it. */
export interface PreparedText {
  docJson: string
  plain: string
  hash: string
  length: number
}

export function prepareText(doc: Doc, language: Language): PreparedText {
  const plain = plainText(doc)
  const length = countLength(plain.replace(/^\* \* \*$/gm, ''), language)
  return { docJson: JSON.stringify(doc), plain, hash: hashOf(plain), length }
}
