import { Readable } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { ZipFile } from 'yazl'

/** A ZIP file of these entries, in their order. The one that `uncompressed` names is stored as it is. */
export function zipOf(entries: Record<string, Uint8Array>, uncompressed?: string): Promise<Buffer> {
  const zip = new ZipFile()
  for (const [name, bytes] of Object.entries(entries)) {
    if (name === uncompressed) zip.addBuffer(Buffer.from(bytes), name, { compress: false })
    // `addBuffer` would compress all entries at once, with a quarter of a megabyte of memory for each.
    else zip.addReadStreamLazy(name, { compressionLevel: 4 }, (give) => give(null, Readable.from([bytes])))
  }
  zip.end()
  return buffer(zip.outputStream)
}
