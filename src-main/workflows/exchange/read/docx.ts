import { zipSync } from 'fflate'
import mammoth from 'mammoth'
import { messageOf } from '@shared/errors'
import type { Reading } from '../lines'
import { damaged, type Archive } from './archive'
import { readHtml } from './html'

const styleMap = [
  "r[style-name='Emphasis'] => em",
  ...[1, 2, 3, 4].map((level) => `p[style-name='标题 ${level}'] => h${level}:fresh`),
]

export async function readDocx(archive: Archive): Promise<Reading> {
  // Mammoth unpacks without a limit, so it gets the parts that have passed ours.
  const buffer = Buffer.from(zipSync(Object.fromEntries(archive), { level: 0 }))
  const convertImage = mammoth.images.imgElement(() => Promise.resolve({ src: '' }))
  const { value } = await mammoth.convertToHtml({ buffer }, { styleMap, convertImage }).catch((error: unknown) => {
    throw damaged(messageOf(error).split('\n')[0] ?? '')
  })
  return readHtml(value.replace(/ <a href="#(?:foot|end)note-ref-\d+">↑<\/a>/g, ''))
}
