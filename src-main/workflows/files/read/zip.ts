import { isUtf8 } from 'node:buffer'
import { crc32, inflateRawSync } from 'node:zlib'
import iconv from 'iconv-lite'
import { fromBufferPromise, type Entry, type ZipFile } from 'yauzl'
import { importLimits } from '@shared/contract/files'
import { FubiError, messageOf } from '@shared/errors'

/** The files in a ZIP, by their paths. */
export type ZipEntries = Map<string, Buffer>

export const damaged = (cause: string): FubiError =>
  new FubiError('file_damaged', `The file is damaged or incomplete: ${cause}.`)

export const encrypted = (): FubiError =>
  new FubiError('file_encrypted', 'The file is protected by a password or DRM. Import a copy without it.')

const media = /\.(?:png|jpe?g|gif|webp|bmp|tiff?|[ew]mf|[ot]tf|odttf|woff2?|mp[34]|m4a|bin)$/i

/** Chinese Windows writes a ZIP's names in GBK, and a name is too short to detect that from. */
const nameOf = ({ fileNameRaw: name }: Entry): string =>
  iconv.decode(name, isUtf8(name) ? 'UTF-8' : 'GB18030').replaceAll('\\', '/')

/**
 * Unpacks an entry, never past its stated size, and checks its CRC. It uses no stream: a book may have thousands of
 * entries, and a stream for each takes several times as long.
 */
async function contentOf(zip: ZipFile, bytes: Buffer, entry: Entry): Promise<Buffer> {
  if (entry.isEncrypted()) throw encrypted()
  const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true })
  const packed = bytes.subarray(fileDataStart, fileDataStart + entry.compressedSize)
  const isPacked = entry.compressionMethod !== 0 && entry.uncompressedSize > 0
  const content = isPacked
    ? inflateRawSync(packed, { maxOutputLength: entry.uncompressedSize })
    : packed.subarray(0, entry.uncompressedSize)
  if (crc32(content) !== entry.crc32) throw damaged(`${nameOf(entry)} does not match its checksum`)
  return content
}

/**
 * A ZIP file's entries, without pictures and fonts. Their stated sizes are taken from `allowance` before any is
 * unpacked, and the file is refused if that does not cover them.
 */
export async function unpack(bytes: Buffer, allowance: { bytes: number }): Promise<ZipEntries> {
  try {
    const zip = await fromBufferPromise(bytes, { decodeStrings: false })
    const entries: Entry[] = []
    for await (const entry of zip.eachEntry()) if (!media.test(nameOf(entry))) entries.push(entry)
    for (const { uncompressedSize } of entries) allowance.bytes -= uncompressedSize
    if (allowance.bytes < 0) {
      throw new FubiError(
        'file_too_large',
        `The file unpacks to more than the limit of ${importLimits.unpackedBytes / 2 ** 20} MB.`,
      )
    }
    const unpacked: ZipEntries = new Map()
    for (const entry of entries) unpacked.set(nameOf(entry), await contentOf(zip, bytes, entry))
    return unpacked
  } catch (error) {
    throw error instanceof FubiError ? error : damaged(messageOf(error))
  }
}
