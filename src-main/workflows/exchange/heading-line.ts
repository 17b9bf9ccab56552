import type { ChapterKind } from '@shared/contract/chapters'
import { chineseNumeral, englishNumeral, readChineseNumeral, readEnglishNumeral } from './numerals'

export interface ChapterLine {
  type: 'chapter'
  /** The word that marks it as a chapter: 章, 回, "chapter". */
  unit: string
  numbers: number[]
  title: string
  /** A volume named on the same line. */
  volume: string | null
}

export type HeadingLine =
  ChapterLine | { type: 'volume'; title: string } | { type: 'unnumbered'; kind: ChapterKind; title: string }

const longestHeading = 200
const volumeName = `(?:第\\s*${chineseNumeral}\\s*[卷部]|卷${chineseNumeral}|[上中下]卷)`
const chineseChapter = new RegExp(
  `^(?:正文\\s*)?(?:(${volumeName}.{0,20}?)\\s*)?第\\s*(${chineseNumeral})\\s*([章回节節集篇话話幕])(.*)$`,
)
const englishChapter = new RegExp(`^chapter\\s+(${englishNumeral})(.*)$`, 'i')
const chineseVolume = new RegExp(`^${volumeName}(?:[\\s:：·、][^。]{0,30})?$`)
const englishVolume = new RegExp(`^(?:BOOK|PART|VOLUME|Book|Part|Volume)\\s+(?:the\\s+)?(.*)$`)
const volumeNumber = new RegExp(`^${englishNumeral}(?:\\.?$|\\s*[.:—–-]+\\s*[^(]{1,60}$)`, 'i')

const unnumbered: [ChapterKind, RegExp][] = [
  ['prologue', /^(?:楔子|序章|序幕|序言|引子|前言|Prologue|PROLOGUE)(?:[\s:：·、.—-][^。]{0,40})?$/],
  ['epilogue', /^(?:尾声|尾聲|终章|終章|后记|後記|Epilogue|EPILOGUE)(?:[\s:：·、.—-][^。]{0,40})?$/],
  ['extra', new RegExp(`^(?:番外篇?(?:${chineseNumeral})?|附[录錄]|(?:上架|完本)感言)(?:[\\s:：·、（(][^。]{0,40})?$`)],
]

const undecorated = (line: string): string =>
  line
    .replace(/^(?:#+|=+|\*+)\s*|\s*(?:=+|\*+)$/g, '')
    .replace(/^【([^】]*)】/, '$1 ')
    .trim()

const titleIn = (rest: string): string => rest.replace(/^[\s:：、.．·—–-]+/, '').trim()

/** What a line would be if it were a heading. Whether it is one, the book's sequence decides. */
export function readHeadingLine(raw: string): HeadingLine | null {
  if (raw.length > longestHeading) return null
  const line = undecorated(raw)

  const [, volume, numeral, unit, rest = ''] = chineseChapter.exec(line) ?? []
  if (numeral && unit) {
    const runsOnAsProse = /^[^\s:：、.．·].*[。；]/.test(rest)
    if (runsOnAsProse) return null
    return { type: 'chapter', unit, numbers: readChineseNumeral(numeral), title: titleIn(rest), volume: volume ?? null }
  }

  const [, number, after = ''] = englishChapter.exec(line) ?? []
  if (number && !/^,|^\s+\p{Ll}/u.test(after)) {
    return {
      type: 'chapter',
      unit: 'chapter',
      numbers: [readEnglishNumeral(number)],
      title: titleIn(after),
      volume: null,
    }
  }

  if (chineseVolume.test(line) || volumeNumber.test(englishVolume.exec(line)?.[1] ?? ''))
    return { type: 'volume', title: line }
  const kind = unnumbered.find(([, form]) => form.test(line))?.[0]
  return kind ? { type: 'unnumbered', kind, title: line } : null
}
