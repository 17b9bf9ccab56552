import { posix } from 'node:path'
import { assertChapterCount, importLimits } from '@shared/contract/exchange'
import { found, FubiError } from '@shared/errors'
import { countLength, detectLanguage, type Language } from '@shared/prose/text'
import { isSceneBreak } from '@shared/prose/document'
import { sum } from '@shared/sum'
import { findCuts } from '../cut/cuts'
import type { Reading } from '../lines'
import { withAuthorsNotes } from './author-notes'
import { readFile, readOneOfMany, type ReadOptions } from './file'
import { inReadingOrder, joinFiles, namesChapter, type Part } from './folder'
import { intoParagraphs, wrappingOf } from './unwrap'

/** A manuscript as it was read: its paragraphs, and where the evidence says that chapters start. */
export interface Source extends Part {
  title: string
  language: Language
  /** Null unless a text file was read. */
  encoding: string | null
  /** Each line's length, in the language's unit. */
  lengths: number[]
  pictures: number
  damagedCharacters: number
}

interface File {
  name: string
  bytes: Buffer
}

/** Whether lines are wrapped is judged on all the files together: one short file says too little. */
function partsOf(readings: readonly Reading[]): Part[] {
  const wrapping = wrappingOf(
    readings.slice(0, 200).flatMap(({ lines, mayWrap }) => (mayWrap ? lines.slice(0, 20_000) : [])),
  )
  return readings.map(({ lines, tally, mayWrap }) => ({
    ...intoParagraphs(lines, findCuts(lines), mayWrap ? wrapping : undefined),
    tally,
  }))
}

async function readFolder(files: readonly File[], options: ReadOptions) {
  const ordered = inReadingOrder(files)
  assertChapterCount(ordered.length)
  const readings: Reading[] = []
  for (const { name, bytes } of ordered) readings.push(await readOneOfMany(name, bytes, options))
  const parts = partsOf(readings).map((part, at) => ({ name: ordered[at]?.name ?? '', part }))
  return { readings, part: joinFiles(parts) }
}

async function readAll(files: readonly File[], options: ReadOptions): Promise<{ readings: Reading[]; part: Part }> {
  const [only] = files
  if (!only || files.length > 1 || only.name.includes('/')) return readFolder(files, options)
  const reading = await readFile(only.name, only.bytes, options)
  if (reading instanceof Map)
    return readFolder(
      Array.from(reading, ([name, bytes]) => ({ name, bytes })),
      options,
    )
  const part = found(partsOf([reading])[0], 'file')
  const isOneChapter = part.cuts.length === 0 && part.lines.length > 0 && namesChapter(posix.parse(only.name).name)
  return { readings: [reading], part: isOneChapter ? joinFiles([{ name: only.name, part }]) : part }
}

/** Reads a file, or a folder's files. It needs no database, and runs off the main thread. */
export async function readSource(input: {
  files: { name: string; base64: string }[]
  encoding?: string
}): Promise<Source> {
  const files = input.files.map(({ name, base64 }) => ({ name, bytes: Buffer.from(base64, 'base64') }))
  const { readings, part: read } = await readAll(files, {
    encoding: input.encoding,
    allowance: { bytes: importLimits.unpackedBytes },
  })
  const part = withAuthorsNotes(read)
  const { lines } = part
  if (lines.length === 0) throw new FubiError('file_empty', 'The file is empty, or holds no text.')
  assertChapterCount(part.cuts.length)

  const stride = Math.ceil(lines.length / 200)
  const language = detectLanguage(lines.flatMap(({ text }, at) => (at % stride ? [] : text.slice(0, 500))).join('\n'))
  const [outermost = '', ...inner] = files[0]?.name.split('/') ?? []
  const name = inner.length > 0 ? outermost : posix.parse(outermost).name
  return {
    ...part,
    title: readings[0]?.title ?? name.slice(0, 200),
    language,
    encoding: readings.find(({ encoding }) => encoding)?.encoding ?? null,
    lengths: lines.map(({ text, role }) => (role === 'note' || isSceneBreak(text) ? 0 : countLength(text, language))),
    pictures: sum(readings.map(({ pictures = 0 }) => pictures)),
    damagedCharacters: sum(lines.map(({ text }) => text.match(/\uFFFD/g)?.length ?? 0)),
  }
}
