import { posix } from 'node:path'
import { importLimits } from '@shared/contract/files'
import { longestNote } from '@shared/contract/memory-kinds'
import { FubiError } from '@shared/errors'
import { clip } from '@shared/prose/text'
import { readOneOfMany } from './file'

/** Each file as a note, with its lines as they are. Markdown keeps its marks. */
export async function readNotes(files: { name: string; base64: string }[]): Promise<{ title: string; text: string }[]> {
  const options = { allowance: { bytes: importLimits.unpackedBytes }, keepMarkdown: true }
  const notes = []
  for (const { name, base64 } of files) {
    const { lines } = await readOneOfMany(name, Buffer.from(base64, 'base64'), options)
    const text = lines.map((line) => line.text).join('\n')
    if (!text.trim()) throw new FubiError('file_empty', `${name} is empty.`, { said: name })
    if (text.length > longestNote)
      throw new FubiError('note_too_long', `${name} is longer than a note can be (${longestNote} characters).`, {
        said: name,
      })
    notes.push({ title: clip(posix.parse(name).name, 199), text })
  }
  return notes
}
