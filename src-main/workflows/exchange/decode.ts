import chardet from 'chardet'
import iconv from 'iconv-lite'
import { FubiError } from '@shared/errors'

const encodings = ['ASCII', 'UTF-8', 'UTF-16LE', 'UTF-16BE', 'GB18030', 'Big5', 'windows-1252', 'ISO-8859-1']
/** Detection costs 300 ms a megabyte, and is as sure after this much as after a whole book. */
const sampleSize = 64 * 1024

export function decodeText(bytes: Uint8Array): string {
  // Plain ASCII says nothing of the encoding, so the sample starts where that ends.
  const start = Math.max(0, bytes.findIndex((byte) => byte > 0x7f) - 256)
  const guess = chardet.analyse(bytes.subarray(start, start + sampleSize)).find(({ name }) => encodings.includes(name))
  const text = iconv.decode(bytes, guess?.name ?? 'UTF-8')
  // eslint-disable-next-line no-control-regex -- control characters are what tells a binary file from text
  if ((text.slice(0, 2000).match(/[\0-\x08\x0E-\x19]/g)?.length ?? 0) > 4) {
    throw new FubiError('file_not_text', 'This is not a plain text file. Save the manuscript as .txt and import that.')
  }
  return text
}
