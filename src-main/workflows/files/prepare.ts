import { FubiError } from '@shared/errors'
import type { Language } from '@shared/prose/text'
import { sum } from '@shared/sum'
import type { NewChapter } from '../../story/manuscript/chapters'
import { prepareText } from '../../story/manuscript/prepared-text'
import { docOf, checksum } from './lines'
import type { Source } from './read/source'
import type { Section } from './sections'

/** The sections as chapters that are ready to store. Throws unless their checksums add up to the file's. */
export function prepareChapters(input: { source: Source; sections: Section[]; language: Language }): NewChapter[] {
  const { source, sections, language } = input
  const chapters = sections.map(({ at, from, to, kind, title, opensVolume }) => ({
    kind,
    title,
    sourceHeading: at < from ? (source.lines[at]?.text ?? null) : null,
    opensVolume: opensVolume?.title ?? null,
    text: to > from ? prepareText(docOf(source.lines.slice(from, to)), language) : undefined,
  }))

  const volumeLines = sections.map(({ at, opensVolume }) =>
    opensVolume && opensVolume.at < at ? source.lines[opensVolume.at]?.text : '',
  )
  const kept = [
    ...volumeLines,
    ...chapters.flatMap(({ sourceHeading, text }) => [sourceHeading, text?.noted ?? text?.plain]),
  ]
  if (sum(kept.map((text) => checksum(text ?? ''))) !== source.checksum) {
    throw new FubiError(
      'import_incomplete',
      'Some of the text would have been lost, so nothing was imported. Try the file as TXT.',
    )
  }
  return chapters
}
