import { linesOf } from './document'
import { sentencesOf } from './sentences'

const listMark = /^(?:[-*•·]\s+|\d{1,2}(?:[.)]\s+|[、．）]\s*|\.(?=\p{Script=Han}))|[（(]\d{1,2}[)）]\s*)/u

/** A chapter's beats one by one: its lines, or failing that what arrows, semicolons or sentences divide it into. */
export function beatsIn(text: string): string[] {
  const divisions = [
    linesOf(text).map((line) => line.replace(listMark, '')),
    text.split(/\s*(?:→|-{1,2}>|=>)\s*/),
    text.split(/\s*[；;]\s*/),
    sentencesOf(text),
  ].map((beats) => beats.map((beat) => beat.trim()).filter(Boolean))
  return divisions.find(({ length }) => length > 1) ?? linesOf(text)
}

/** The beats in a reply: the items of its list, or all of it where it has none. */
export function beatsFromReply(reply: string): string {
  const items = linesOf(reply).filter((line) => listMark.test(line))
  return (items.length > 1 ? items.map((line) => line.replace(listMark, '')) : linesOf(reply)).join('\n')
}
