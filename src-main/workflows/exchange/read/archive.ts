import { isUtf8 } from 'node:buffer'
import { unzipSync } from 'fflate'
import iconv from 'iconv-lite'
import { importLimits } from '@shared/contract/exchange'
import { FubiError, messageOf } from '@shared/errors'

export type Archive = Map<string, Buffer>

export const damaged = (cause: string): FubiError =>
  new FubiError('file_damaged', `The file is damaged or incomplete: ${cause}.`)

export const encrypted = (): FubiError =>
  new FubiError('file_encrypted', 'The file is protected by a password or DRM. Import a copy without it.')

const media = /\.(?:png|jpe?g|gif|webp|bmp|tiff?|[ew]mf|[ot]tf|odttf|woff2?|mp[34]|m4a|bin)$/i

/** Chinese Windows writes a ZIP's names in GBK, and a name is too short to detect that from. */
const filenameDecoder = (name: Uint8Array) => iconv.decode(name, isUtf8(name) ? 'UTF-8' : 'GB18030')

/** A ZIP file's entries, without pictures and fonts. Their stated sizes are checked before any is unpacked. */
export function unpack(bytes: Buffer, allowance: { bytes: number }): Archive {
  const hasPassword = ((bytes[6] ?? 0) & 1) === 1
  if (hasPassword) throw encrypted()
  try {
    unzipSync(bytes, {
      filter({ name, originalSize }) {
        if (!media.test(name)) allowance.bytes -= originalSize
        return false
      },
    })
    if (allowance.bytes < 0) {
      throw new FubiError(
        'file_too_large',
        `The file unpacks to more than the limit of ${importLimits.unpackedBytes / 2 ** 20} MB.`,
      )
    }
    const entries = Object.entries(unzipSync(bytes, { filter: ({ name }) => !media.test(name), filenameDecoder }))
    return new Map(entries.map(([name, data]) => [name, Buffer.from(data.buffer, data.byteOffset, data.length)]))
  } catch (error) {
    throw error instanceof FubiError ? error : damaged(messageOf(error))
  }
}
