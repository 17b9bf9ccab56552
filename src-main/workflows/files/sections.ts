import type { ChapterKind } from '@shared/contract/chapters'
import { assertChapterCount, type ImportEdit } from '@shared/contract/exchange'
import { misuse } from '@shared/errors'
import { frontTitle } from '@shared/prose/headings'
import { cutAt, type Cut } from './cut/cuts'
import type { Source } from './read/source'

/** A chapter to be, as a stretch of the source's lines. */
export interface Section {
  /** The line that it starts at: its heading, if it has one. */
  at: number
  /** Its text is the lines from `from` up to `to`. */
  from: number
  to: number
  kind: ChapterKind
  title: string
  /** The number that the file gives it. */
  fileNumber: number | undefined
  opensVolume: { at: number; title: string } | null
}

/** A split at a line that could be a title takes it as one. */
function splitAt(at: number, text: string): Cut {
  const cut = cutAt(at, text)
  const couldBeTitle = cut.title.length <= 40 && /[\p{L}\p{N})）]$|^$/u.test(cut.title) && !text.includes('\n')
  return couldBeTitle ? cut : { at, kind: 'regular', title: '', inText: true }
}

function editedCuts({ cuts, lines }: Source, edits: readonly ImportEdit[]): Cut[] {
  const byLine = new Map(cuts.map((cut) => [cut.at, cut]))
  for (const { at, as } of edits) {
    const text = lines[at]?.text
    if (text === undefined) throw misuse(`The file has no line ${at}.`)
    const cut = byLine.get(at) ?? splitAt(at, text)
    if (as === 'text') byLine.delete(at)
    else if (as === 'volume') byLine.set(at, { at, kind: as, title: text })
    else {
      const opensFile = at === 0 && !byLine.has(at)
      const base = opensFile ? { at, title: '', inText: true } : cut
      // An unnumbered chapter has nothing but its title to go by.
      byLine.set(at, { ...base, kind: as, title: base.title || (as === 'regular' || base.inText ? '' : text) })
    }
  }
  return [...byLine.values()].sort((a, b) => a.at - b.at)
}

/** Cuts the source into chapters. Every line is a heading, or in the text of exactly one. */
export function sectionsOf(source: Source, edits: readonly ImportEdit[] = []): Section[] {
  const cuts = editedCuts(source, edits)
  if (cuts[0]?.at !== 0) {
    const kind = cuts.some((cut) => cut.kind === 'regular') ? 'front' : 'regular'
    cuts.unshift({ at: 0, kind, title: '', inText: true })
  }
  assertChapterCount(cuts.length)
  let waiting: Section['opensVolume'] = null
  return cuts.flatMap(({ at, kind, title, number, volume, inText }, index): Section | [] => {
    const next = cuts[index + 1]
    const stretch = { at, from: inText ? at : at + 1, to: next?.at ?? source.lines.length, fileNumber: number }
    const opensVolume = waiting ?? (volume ? { at, title: volume } : null)
    waiting = null
    if (kind !== 'volume') {
      return { ...stretch, kind, title: title || (kind === 'front' ? frontTitle[source.language] : ''), opensVolume }
    }
    // A volume's own text, or a volume with no chapter, is kept as a section that opens it.
    if (stretch.to > stretch.from || !next || next.kind === 'volume') {
      return { ...stretch, kind: 'extra', title, opensVolume: { at, title } }
    }
    waiting = { at, title }
    return []
  })
}
