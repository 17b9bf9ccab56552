import { importLimits, type ImportWarning } from '@shared/contract/exchange'
import { FubiError } from '@shared/errors'
import { docFromText } from '@shared/prose/document'
import { detectLanguage, storable, type Language } from '@shared/prose/text'
import type { NewChapter } from '../../story/manuscript/chapters'
import { prepareText } from '../../story/manuscript/prepared-text'
import { decodeText } from './decode'
import { splitIntoSections } from './sections'
import { unwrap, wrapWidth } from './unwrap'

export interface Manuscript {
  language: Language
  chapterUnit: string
  chapters: NewChapter[]
  warnings: ImportWarning[]
}

const hugeChapter = 100_000
const frontTitle: Record<Language, string> = { zh: '卷首', en: 'Front matter' }

/** A text file as chapters that are ready to store. It needs no database, and runs off the main thread. */
export function readManuscript(base64: string): Manuscript {
  const text = storable(decodeText(Buffer.from(base64, 'base64')))
  if (!text.trim()) throw new FubiError('file_empty', 'The file is empty.')
  const lines = text.split(/\r\n|[\r\n\u2028\u2029]/)
  const { sections, unit, warnings } = splitIntoSections(lines)
  if (sections.length > importLimits.chapters) {
    throw new FubiError(
      'file_too_large',
      `The file has ${sections.length} chapters; the limit is ${importLimits.chapters}.`,
    )
  }

  const middle = Math.max(0, text.length / 2 - 10_000)
  const language = detectLanguage(text.slice(middle, middle + 20_000))
  const width = wrapWidth(lines)
  const chapters = sections.map(({ lines: body, ...section }): NewChapter => {
    const doc = docFromText((width ? unwrap(body, width) : body).join('\n'), { kind: 'imported', candidateId: null })
    const prepared = prepareText(doc, language)
    const heading = section.sourceHeading
    if (heading && prepared.plain.length > hugeChapter) {
      warnings.push({
        kind: 'huge_chapter',
        heading,
        message: `"${heading}" is very long. Headings inside it may have been missed.`,
      })
    }
    const title = section.kind === 'front' ? frontTitle[language] : section.title
    return { ...section, title, text: prepared.plain ? prepared : undefined }
  })

  const damaged = text.match(/\uFFFD/g)?.length
  if (damaged)
    warnings.push({ kind: 'damaged_characters', heading: null, message: `${damaged} characters could not be read.` })
  return { language, chapterUnit: unit && unit !== 'chapter' ? unit : '章', chapters, warnings }
}
