import { jsonrepair } from 'jsonrepair'
import type { Place } from '@shared/contract/review'
import { isSceneBreak, linesOf } from '@shared/prose/document'
import { readsAsChapterHeading } from '@shared/prose/headings'
import { reasoningMark } from '@shared/prose/reasoning'
import type { Session } from '../../../store/store'
import { placeOf } from '../findings/new-finding'

const markupLine = /^(?:```|~~~\w|<\/?material\b[^>]*>$|#{1,6}\s*(?:第.{1,8}[章回]|chapter\b))/i
/** The last group is what stays. Signs inside a word or a sum, as in f**k, 3*4*5 and ^_^, are no emphasis. */
const inlineMarkup = [
  /^#{1,6}\s+(.*)/g,
  /(?<![*\w])(\*{1,3})((?=[^*]*[\p{L}\p{N}])[^*\s](?:[^*]*[^*\s])?)\1(?![*\w])/gu,
  /(?<![\w^-])(_{1,2})([\p{L}“"][^_]*(?<=[\p{L}.!?”"。！？]))\1(?![\w^-])/gu,
  /<\/?(?:material|answer|output|p|br|div|span|em|strong|i|b)\b[^<>]{0,80}>()|<\|\w+\|>()/g,
  new RegExp(`(?:${reasoningMark.source})()`, 'gi'),
]
/** Each of those has one of these, and few lines of prose do. */
const markupSign = /[#*_<[◁\\]/
const escapedLineEnd = /(?<=[。！？…”」.!?"])(?:(?:\\r)?\\n)+/g

const stringsIn = (value: unknown): string[] =>
  typeof value === 'string'
    ? [value]
    : typeof value === 'object' && value
      ? Object.values(value).flatMap(stringsIn)
      : []

/** The strings in a line of JSON that read as prose. A title or a label has no end of a sentence. */
function proseIn(line: string): string | null {
  try {
    const bare = line.replace(/,$/, '')
    const value: unknown = JSON.parse(jsonrepair(/^"[^"]*"\s*:/.test(bare) ? `{${bare}}` : bare))
    const prose = stringsIn(value).filter((text) => /[。！？.!?…]/.test(text))
    return linesOf(prose.join('\n')).join('\n')
  } catch {
    return null
  }
}

/** The lines of a JSON object that a model has put around its chapter. */
function wrapperIn(lines: readonly string[]): Set<string> {
  const start = lines.findIndex((line, at) => /^\[?\s*\{\s*"[^"]{1,40}"\s*[:：]/.test(line + (lines[at + 1] ?? '')))
  const end = lines.findLastIndex((line) => /\}\]?$/.test(line))
  if (start < 0 || start > 2) return new Set()
  return new Set(lines.slice(start, end < start ? undefined : end + 1).filter((line) => /^[[\]{}"]|"\s*\}$/.test(line)))
}

/** Markdown, tags and JSON in a chapter's text, and unless it may list them, the headings of chapters. */
export function findMarkup(text: string, withHeadings = true): Place[] {
  const lines = linesOf(text)
  const wrapper = wrapperIn(lines)
  return lines.flatMap((line) => {
    if (isSceneBreak(line)) return []
    if (wrapper.has(line)) return placeOf(line, { fix: /[\p{L}\p{N}]/u.test(line) ? proseIn(line) : '' })
    if (markupLine.test(line) || (withHeadings && readsAsChapterHeading(line))) return placeOf(line, { fix: '' })
    if (!markupSign.test(line)) return []
    const broken = line.replace(escapedLineEnd, '\n')
    if (broken !== line) return placeOf(line, { fix: broken.trim() })
    const matches = inlineMarkup.flatMap((pattern) => [...line.matchAll(pattern)])
    return matches.map((match) => placeOf(match[0], { fix: match.at(-1) ?? '' }))
  })
}

/** Italics as plain text has always had them, or a word masked by stars. */
const mayBeMeant = ({ quote }: Place): boolean => /^(?:_|\*(?!\*)|\*{3}).*[_*]$/.test(quote)

/** These places, less the marks that the chapter's own text has, if no model has written any of that. */
export async function lessAuthorsMarks({ db }: Session, chapterId: string, places: Place[]): Promise<Place[]> {
  if (!places.some(mayBeMeant)) return places
  const { plain, shares } = await db
    .selectFrom('chapterTexts')
    .select(['plain', 'shares'])
    .where('chapterId', '=', chapterId)
    .executeTakeFirstOrThrow()
  if (shares.some(({ origin }) => origin === 'generated')) return places
  return places.filter((place) => !(mayBeMeant(place) && plain.includes(place.quote)))
}
