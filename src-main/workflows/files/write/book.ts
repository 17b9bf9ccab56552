import type { ChapterKind } from '@shared/contract/chapters'
import type { Doc } from '@shared/prose/document'
import { chapterHeading, frontTitle } from '@shared/prose/headings'
import { withNoteLabels } from '@shared/prose/notes'
import type { Language } from '@shared/prose/text'
import { readHeadingLine, readVolumeLine } from '../cut/heading-line'

export interface BookChapter {
  kind: ChapterKind
  number: number | null
  title: string
  /** The volume that starts with it. */
  opensVolume: { number: number; title: string } | null
  /** Its plain text for TXT, and its document as JSON for the other formats. */
  body: string
}

export interface Book {
  id: string
  title: string
  language: Language
  chapterUnit: string
  chapters: BookChapter[]
}

/** A heading and the text under it, in the order of writing. */
export interface Division {
  /** Null for front matter that has no title of its own. */
  heading: string | null
  level: 1 | 2
  isVolume: boolean
  body: string | null
}

export const docIn = ({ body }: Division, language: Language): Doc =>
  body ? withNoteLabels(JSON.parse(body) as Doc, language) : { type: 'doc', content: [] }

export const languageTag: Record<Language, string> = { zh: 'zh-CN', en: 'en' }

const kindLabels = {
  prologue: { zh: '序章', en: 'Prologue' },
  extra: { zh: '番外', en: 'Extra' },
  epilogue: { zh: '尾声', en: 'Epilogue' },
}

const labelled = ({ language }: Book, label: string, title: string) =>
  [label, title].filter(Boolean).join(language === 'zh' ? '　' : ': ')

function headingOf(book: Book, chapter: BookChapter, bare: boolean): string {
  const { kind, title } = chapter
  if (kind === 'regular') return chapterHeading(book, chapter)
  if (kind === 'front') return bare || !title ? labelled(book, frontTitle[book.language], title) : title
  const read = readHeadingLine(title)
  const speaksForItself = read?.type === 'unnumbered' || (kind === 'extra' && !bare && title)
  return speaksForItself ? title : labelled(book, kindLabels[kind][book.language], title)
}

/**
 * The book's headings and texts, in order. `bare` is for a format that cannot mark a heading, so each must say what it
 * is: "Extra: Snow", not "Snow".
 */
export function divisionsOf(book: Book, bare = false): Division[] {
  const level = book.chapters.some(({ opensVolume }) => opensVolume) ? 2 : 1
  return book.chapters.flatMap((chapter, at): Division[] => {
    const { kind, title, opensVolume, body } = chapter
    const untitled = at === 0 && kind === 'front' && Object.values(frontTitle).includes(title)
    const own: Division = { heading: untitled ? null : headingOf(book, chapter, bare), level, isVolume: false, body }
    if (!opensVolume) return [own]
    const label = book.language === 'zh' ? `第${opensVolume.number}卷` : `Volume ${opensVolume.number}`
    const heading =
      bare && !readVolumeLine(opensVolume.title) ? labelled(book, label, opensVolume.title) : opensVolume.title
    const volume = { heading, level: 1, isVolume: true } as const
    return kind === 'extra' && title === opensVolume.title ? [{ ...volume, body }] : [{ ...volume, body: null }, own]
  })
}
