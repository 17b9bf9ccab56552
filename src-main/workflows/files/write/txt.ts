import { withNoteLabelsInText } from '@shared/prose/notes'
import type { Book, Division } from './book'

/** Chinese as web-novel sites take it: a paragraph to a line, indented by two full-width spaces. */
export function writeTxt({ language }: Book, divisions: readonly Division[]): Uint8Array {
  const laidOut = (plain: string) =>
    language === 'zh' ? `　　${plain.replaceAll('\n', '\n　　')}` : plain.replaceAll('\n', '\n\n')
  const texts = divisions.map(({ heading, body }) =>
    [heading, body && laidOut(withNoteLabelsInText(body, language))].filter(Boolean).join('\n\n'),
  )
  return Buffer.from(`${texts.join('\n\n\n')}\n`)
}
