import { isNote, spansOf, type Doc, type Span } from './document'
import type { Language } from './text'

// Outside Fubi an author's note is a paragraph that says what it is, which every format can hold and any reader can see.

const labels: Record<Language, string> = { zh: '作者有话说：', en: 'Author’s note: ' }

/** The label that a paragraph starts with, if it is a note. */
export const noteLabelOf = (text: string): string | undefined =>
  /^(?:作者有话要?说[：:]|Author['’]s note:)\s*(?=\S)/i.exec(text)?.[0]

export function withNoteLabels(doc: Doc, language: Language): Doc {
  const label: Span = { type: 'text', text: labels[language] }
  const content = doc.content.map((block): Doc['content'][number] =>
    isNote(block) && spansOf(block).some(({ text }) => text.trim())
      ? { type: 'paragraph', attrs: { id: block.attrs.id }, content: [label, ...spansOf(block)] }
      : block,
  )
  return { type: 'doc', content }
}

/** The same for a text as `notedText` gives it. */
export const withNoteLabelsInText = (text: string, language: Language): string =>
  text.replace(/^\t/gm, labels[language])
