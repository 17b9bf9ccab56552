import { notedText, originShares, plainText, type Doc } from '@shared/prose/document'
import { countLength, type Language } from '@shared/prose/text'
import { hashOf } from '../../store/ids'

declare module '../../store/json-columns' {
  interface JsonColumns {
    shares: ReturnType<typeof originShares>
  }
}

/** A document with all that is stored beside it. Preparing one needs no database, so a worker can do it. */
export interface PreparedText {
  docJson: string
  plain: string
  hash: string
  noted: string | null
  /** As JSON. */
  shares: string
  length: number
}

export const lengthOf = (plain: string, language: Language): number =>
  countLength(plain.replace(/^\* \* \*$/gm, ''), language)

export function prepareText(doc: Doc, language: Language): PreparedText {
  const plain = plainText(doc)
  const shares = originShares(doc, language)
  return {
    docJson: JSON.stringify(doc),
    plain,
    hash: hashOf(plain),
    noted: notedText(doc),
    shares: JSON.stringify(shares),
    length: shares.reduce((sum, { length }) => sum + length, 0),
  }
}
