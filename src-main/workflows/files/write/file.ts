import filenamify from 'filenamify/browser'
import type { ExportFormat } from '@shared/contract/files'
import { frontTitle } from '@shared/prose/headings'
import { divisionsOf, type Book, type Division } from './book'

type Writer = (book: Book, divisions: readonly Division[]) => Uint8Array | Promise<Uint8Array>

const writers: Record<ExportFormat, () => Promise<Writer>> = {
  txt: async () => (await import('./txt')).writeTxt,
  md: async () => (await import('./markdown')).writeMarkdown,
  docx: async () => (await import('./docx')).writeDocx,
  epub: async () => (await import('./epub')).writeEpub,
}

/** Short enough for any file system even at four bytes a character, with a serial and an extension. */
export const safeName = (text: string): string => filenamify(text, { replacement: '_', maxLength: 55 })

/** A file for each chapter, in a folder for each volume. Serial numbers keep them in order. */
async function chapterFiles(book: Book, format: ExportFormat, write: Writer): Promise<Uint8Array> {
  const files: Record<string, Uint8Array> = {}
  const divisions = divisionsOf(book, true)
  const digits = Math.max(3, String(divisions.length).length)
  let folder = ''
  for (const [at, division] of divisions.entries()) {
    const heading = division.heading ?? frontTitle[book.language]
    const name = `${String(at + 1).padStart(digits, '0')} ${safeName(heading)}`
    if (division.isVolume) folder = `${name}/`
    if (division.body === null) continue
    files[`${safeName(book.title)}/${folder}${name}.${format}`] = await write({ ...book, title: heading }, [
      { ...division, level: 1 },
    ])
  }
  return (await import('./zip')).zipOf(files)
}

/** The book as a file. It needs no database, and runs off the main thread. */
export async function writeBook({
  book,
  format,
  perChapter,
}: {
  book: Book
  format: ExportFormat
  perChapter: boolean
}) {
  const write = await writers[format]()
  const bytes = perChapter
    ? await chapterFiles(book, format, write)
    : await write(book, divisionsOf(book, format === 'txt'))
  return {
    fileName: `${safeName(book.title)}.${perChapter ? 'zip' : format}`,
    base64: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('base64'),
  }
}
