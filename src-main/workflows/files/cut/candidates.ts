import { assertChapterCount } from '@shared/contract/exchange'
import { groupBy } from '@shared/group-by'
import { isSceneBreak } from '@shared/prose/document'
import { isBlank, type Line } from '../lines'
import { readHeadingLine, type ChapterLine, type HeadingLine } from './heading-line'

interface Place {
  at: number
  level: number | undefined
  indented: boolean
  afterBlank: boolean
}
export type Candidate = HeadingLine & Place
export type ChapterCandidate = ChapterLine & Place

export const isChapter = (candidate: Candidate): candidate is ChapterCandidate => candidate.type === 'chapter'

export const squeezed = (text: string): string => text.replace(/[\s\p{P}]+/gu, '').toLowerCase()

/** A file's lines, with those that might be headings. */
export class Survey {
  readonly candidates: Candidate[] = []
  readonly #textBefore = [0]

  constructor(readonly lines: readonly Line[]) {
    let total = 0
    lines.forEach(({ text, level, rows, role }, at) => {
      const words = text.trim()
      this.#textBefore.push((total += isSceneBreak(words) ? 0 : words.length))
      const heading = words && !rows && !role ? readHeadingLine(words) : undefined
      if (!heading) return
      // A contents list and page headers may each repeat every heading.
      assertChapterCount(this.candidates.length / 5)
      this.candidates.push({ ...heading, at, level, indented: /^\s/.test(text), afterBlank: isBlank(lines[at - 1]) })
    })
  }

  /** The characters of text between two lines. */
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
