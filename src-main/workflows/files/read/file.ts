import { importLimits } from '@shared/contract/exchange'
import { FubiError } from '@shared/errors'
import { tally, type Reading } from '../lines'
import { damaged, encrypted, unpack, type Archive } from './archive'
import { decodeText } from './decode'

export interface ReadOptions {
  encoding?: string
  /** Reads Markdown as plain text. */
  keepMarkdown?: boolean
  /** What may still be unpacked, over all the files of one import. */
  allowance: { bytes: number }
}

const unsupported = (format: string) =>
  new FubiError('file_unsupported', `This is ${format}, which cannot be imported. Save it as DOCX or TXT.`, { format })

/** Reads a file by what it holds, whatever it is called. A ZIP that is no document is returned as a folder. */
export async function readFile(name: string, bytes: Buffer, options: ReadOptions): Promise<Reading | Archive> {
  const start = bytes.toString('latin1', 0, 8)
  if (start.startsWith('PK\x03\x04')) {
    const archive = await unpack(bytes, options.allowance)
    if (archive.has('META-INF/container.xml')) return (await import('./epub')).readEpub(archive)
    if (archive.has('META-INF/manifest.xml')) throw unsupported('OpenDocument')
    if (archive.has('[Content_Types].xml')) return (await import('./docx')).readDocx(archive)
    if (/\.(?:docx|epub)$/i.test(name)) throw damaged('its main part is missing')
    return archive
  }
  if (start.startsWith('\xD0\xCF\x11\xE0')) {
    throw bytes.includes('EncryptedPackage', 0, 'utf16le') ? encrypted() : unsupported('Word 97–2003 / WPS')
  }
  if (start.startsWith('%PDF-')) throw unsupported('PDF')
  if (start.startsWith('{\\rtf')) throw unsupported('RTF')
  if (bytes.length > 0 && /\.(?:docx|epub|zip)$/i.test(name)) throw damaged('it does not start as such a file does')

  const { text, encoding } = decodeText(bytes, options.encoding)
  const lines = text.split('\n', importLimits.lines + 1)
  if (lines.length > importLimits.lines)
    throw new FubiError('file_too_large', `There are more lines than the limit of ${importLimits.lines}.`)
  if (!options.keepMarkdown && /\.(?:md|markdown)$/i.test(name))
    return { ...(await import('./markdown')).readMarkdown(text), encoding }
  return { lines: lines.map((line) => ({ text: line })), tally: tally(text), mayWrap: true, encoding }
}

/** Like `readFile`, for a file among others: a failure names it, and it cannot be a folder. */
export async function readOneOfMany(name: string, bytes: Buffer, options: ReadOptions): Promise<Reading> {
  const reading = await readFile(name, bytes, options).catch((error: unknown) => {
    if (!(error instanceof FubiError)) throw error
    const { code, message, details } = error
    throw FubiError.from({ code, message: `${name}: ${message}`, details: { ...details, said: name } })
  })
  if (reading instanceof Map) throw new FubiError('file_not_text', `${name} is a ZIP file, not text.`, { said: name })
  return reading
}
