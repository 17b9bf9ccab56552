import type { ImportWarning } from '@shared/contract/exchange'
import { sum } from '@shared/sum'
import type { Source } from './read/source'
import type { Section } from './sections'

const hugeChapter = { zh: 50_000, en: 30_000 }

export const lengthOf = ({ lengths }: Source, { from, to }: Section): number => sum(lengths.slice(from, to))

/** What the author should look at. Nothing that is warned of has been repaired. */
export function warningsOf(source: Source, sections: readonly Section[]): ImportWarning[] {
  const warnings: ImportWarning[] = []
  const ofFile = (kind: ImportWarning['kind'], message: string) =>
    warnings.push({ kind, heading: null, at: null, message })
  if (sections.every(({ at, from }) => at === from)) ofFile('no_headings', 'No chapter headings were found.')
  if (source.damagedCharacters)
    ofFile('damaged_characters', `${source.damagedCharacters} characters could not be read.`)
  if (source.pictures) ofFile('pictures', `Pictures are not imported; the file has ${source.pictures}.`)

  let last: number | undefined
  let newVolume = false
  for (const section of sections) {
    const { at, from, to, kind, fileNumber, opensVolume } = section
    const heading = at < from ? (source.lines[at]?.text ?? '') : section.title
    const warn = (kind: ImportWarning['kind'], words: string) =>
      warnings.push({ kind, heading, at, message: `"${heading}" ${words}` })
    if (heading && lengthOf(source, section) > hugeChapter[source.language])
      warn('huge_chapter', 'is very long. Headings inside it may have been missed.')
    if (source.doubts.some((line) => line >= from && line < to))
      warn('repeated_heading', 'stands again inside its chapter, and is kept there as text.')
    newVolume ||= opensVolume !== null
    if (kind !== 'regular' || fileNumber === undefined) continue
    if (last !== undefined && fileNumber !== last + 1 && !(newVolume && fileNumber === 1)) {
      if (fileNumber === last) warn('repeated_number', 'has the same number as the chapter before it.')
      else warn('gap', `follows chapter ${last}.`)
    }
    last = fileNumber
    newVolume = false
  }
  return warnings
}
