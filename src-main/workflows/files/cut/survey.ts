import { assertChapterCount } from '@shared/contract/files'
import { groupBy } from '@shared/group-by'
import { isSceneBreak } from '@shared/prose/document'
import { isBlank, type Line } from '../lines'
import { readHeadingLine, type ChapterLine, type HeadingLine } from './heading-line'

/** Where a line stands in its file, and how it is laid out. */
interface Place {
  at: number
  level: number | undefined
  indented: boolean
  afterBlank: boolean
}
/** A line that reads like a heading. Whether it is one depends on the rest of the book. */
export type PossibleHeading = HeadingLine & Place
export type PossibleChapter = ChapterLine & Place

export const isChapter = (heading: PossibleHeading): heading is PossibleChapter => heading.type === 'chapter'

/** A title without spaces, punctuation or case, for comparing it with another. */
export const comparable = (text: string): string => text.replace(/[\s\p{P}]+/gu, '').toLowerCase()

/** A file's lines, with those that might be headings. */
export class Survey {
  readonly headings: PossibleHeading[] = []
  readonly #textBefore = [0]

  constructor(readonly lines: readonly Line[]) {
    let total = 0
    lines.forEach(({ text, level, rows, role }, at) => {
      const words = text.trim()
      this.#textBefore.push((total += isSceneBreak(words) ? 0 : words.length))
      const heading = words && !rows && !role ? readHeadingLine(words) : undefined
      if (!heading) return
      // A contents list and page headers may each repeat every heading.
      assertChapterCount(this.headings.length / 5)
      this.headings.push({ ...heading, at, level, indented: /^\s/.test(text), afterBlank: isBlank(lines[at - 1]) })
    })
  }

  /** How many characters of text stand between two lines, neither included. -1 is before the first line. */
  between(from: number, to = this.lines.length): number {
    return (this.#textBefore[to] ?? 0) - (this.#textBefore[from + 1] ?? 0)
  }

  textAt(at: number): string {
    return this.lines[at]?.text.trim() ?? ''
  }
}

export function commonest<Value>(values: readonly Value[]): Value | undefined {
  return [...groupBy(values, (value) => value)].sort(([, a], [, b]) => b.length - a.length)[0]?.[0]
}
