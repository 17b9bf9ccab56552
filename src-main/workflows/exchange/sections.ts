import type { ChapterKind } from '@shared/contract/chapters'
import type { ImportWarning } from '@shared/contract/exchange'
import { readHeadingLine, type ChapterLine, type HeadingLine } from './heading-line'

export interface Section {
  kind: ChapterKind
  title: string
  sourceHeading: string | null
  opensVolume: string | null
  lines: string[]
}

type Found = HeadingLine & { at: number }
type FoundChapter = ChapterLine & { at: number }

const isChapter = (heading: Found): heading is FoundChapter => heading.type === 'chapter'

/** A book numbers its chapters in one unit; 第一节 inside 第一章 is part of the text. */
function bookUnit(chapters: readonly FoundChapter[]): string | undefined {
  const reach = new Map<string, Set<number | undefined>>()
  for (const { unit, numbers } of chapters) reach.set(unit, (reach.get(unit) ?? new Set()).add(numbers[0]))
  const weight = (unit: string) => (reach.get(unit)?.size ?? 0) * (/章|回|chapter/.test(unit) ? 3 : 1)
  return [...reach.keys()].sort((a, b) => weight(b) - weight(a))[0]
}

/** Drops a contents list: a run of headings with no text between them, whose chapters all come again. */
function withoutContents(headings: readonly Found[], lines: readonly string[]): Found[] {
  const runs: Found[][] = []
  headings.forEach((heading, at) => {
    const between = lines.slice((headings[at - 1]?.at ?? 0) + 1, heading.at).filter((line) => line.trim())
    // A long entry may wrap onto a second line.
    const adjacent =
      at > 0 && between.length <= 1 && !/[。！？”]/.test(between[0] ?? '') && (between[0]?.length ?? 0) < 60
    if (adjacent) runs.at(-1)?.push(heading)
    else runs.push([heading])
  })
  const lastSeen = new Map(headings.filter(isChapter).map(({ numbers, at }) => [numbers[0], at]))
  return runs.flatMap((run) => {
    const listed = run.filter(isChapter).filter(({ numbers, at }) => (lastSeen.get(numbers[0]) ?? 0) > at)
    const repeats = run.length > 2 ? listed.length >= 2 : listed.length === run.length && run.length === 2
    if (!repeats) return run
    // The book's first real heading may follow its contents directly.
    const last = run.at(-1)
    const opensBook = last && isChapter(last) && run.filter(isChapter)[0]?.numbers[0] === last.numbers[0]
    if (!opensBook) return []
    return run.slice(run.at(-2)?.type === 'volume' ? -2 : -1)
  })
}

/** Drops the lines that break a sequence which goes on without them, and warns of the breaks that remain. */
function inSequence(
  chapters: readonly FoundChapter[],
  lines: readonly string[],
  warnings: ImportWarning[],
): Set<Found> {
  const kept: FoundChapter[] = []
  let last = 0
  chapters.forEach((chapter, at) => {
    const heading = lines[chapter.at]?.trim() ?? ''
    const previous = kept.at(-1)
    const number = chapter.numbers.find((each) => each === last + 1) ?? chapter.numbers[0] ?? 0
    if (previous && number === last) {
      const textBetween = lines
        .slice(previous.at + 1, chapter.at)
        .join('')
        .replace(/\s/g, '')
      const pageHeader = chapter.title === previous.title && textBetween.length < 300
      if (pageHeader) return
      warnings.push({
        kind: 'repeated_number',
        heading,
        message: `"${heading}" has the same number as the chapter before it.`,
      })
    } else if (previous && number !== last + 1) {
      const resumes = chapters[at + 1]?.numbers.includes(last + 1)
      if (resumes && !(number === 1 && last === 1)) return
      if (number !== 1) warnings.push({ kind: 'gap', heading, message: `"${heading}" follows chapter ${last}.` })
    }
    kept.push(chapter)
    last = number
  })
  return new Set(kept)
}

/** Cuts a text at its headings. Every line that is not a heading ends up in exactly one section. */
export function splitIntoSections(lines: readonly string[]): {
  sections: Section[]
  unit?: string
  warnings: ImportWarning[]
} {
  const possible = lines.flatMap((line, at): Found[] => {
    const heading = readHeadingLine(line.trim())
    return heading ? [{ ...heading, at }] : []
  })
  const unit = bookUnit(possible.filter(isChapter))
  const inUnit = possible.filter((heading) => !isChapter(heading) || heading.unit === unit)
  const candidates = withoutContents(inUnit, lines)
  const warnings: ImportWarning[] = []
  const chapters = inSequence(candidates.filter(isChapter), lines, warnings)
  const headings = candidates.filter((heading) => !isChapter(heading) || chapters.has(heading))

  const sections: Section[] = []
  const linesFrom = (start: number, next: number) => lines.slice(start, headings[next]?.at)
  const hasText = (body: string[]) => body.some((line) => line.trim())
  const untitled = { title: '', sourceHeading: null, opensVolume: null }
  const opening = linesFrom(0, 0)
  if (chapters.size === 0)
    warnings.push({ kind: 'no_headings', heading: null, message: 'No chapter headings were found.' })
  if (hasText(opening)) sections.push({ ...untitled, kind: chapters.size > 0 ? 'front' : 'regular', lines: opening })

  let currentVolume: string | null = null
  let waitingVolume: string | null = null
  headings.forEach((heading, at) => {
    const body = linesFrom(heading.at + 1, at + 1)
    const sourceHeading = lines[heading.at]?.trim() ?? ''
    const unopened = waitingVolume
    waitingVolume = null
    if (heading.type === 'volume') {
      // A volume's own text, or a volume with no chapter, is kept as a section that opens it.
      const standsAlone = hasText(body) || (headings[at + 1]?.type ?? 'volume') === 'volume'
      if (standsAlone)
        sections.push({ kind: 'extra', title: heading.title, sourceHeading, opensVolume: heading.title, lines: body })
      else waitingVolume = heading.title
      return
    }
    const named = isChapter(heading) && heading.volume !== currentVolume ? heading.volume : null
    currentVolume = named ?? currentVolume
    const kind = isChapter(heading) ? 'regular' : heading.kind
    sections.push({ kind, title: heading.title, sourceHeading, opensVolume: unopened ?? named, lines: body })
  })
  return { sections, unit, warnings }
}
