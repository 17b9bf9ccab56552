import { isSceneBreak, linesOf } from '@shared/prose/document'
import type { Tx } from '../../store/store'
import type { CandidateRow } from '../candidates/candidates'
import { putFindings, type NewFinding } from './findings'

// These block an accept, so each asks for words about writing that a story's own first or last line would not have.
const openingRemarks = [
  /^(?:(?:好的|当然|没问题|收到)[，,！!。].{0,30})?(?:以下|下面|这)是.{0,40}(?:章|回|正文|草稿).{0,20}[：:]$/,
  /^(?:好的|当然|没问题|收到)[，,！!。].{0,40}(?:续写|创作|撰写|正文|细纲).{0,40}$/,
  /^(?:(?:sure|certainly|of course|okay)\b.{0,30})?here(?: is|['’]s)\b.{0,60}\b(?:chapter|draft)\b.{0,80}$/i,
]
const closingRemarks = [
  /^[（(]?(?:如需|如果[您你]需要|希望(?:这|以上|本章)|需要我).{0,40}(?:修改|调整|续写|润色|符合[您你]的)/,
  /^[（([【]?(?:(?:本章|全文)?字数[：:约]|word count:)\s*约?\s*\d/i,
  /^(?:let me know if|would you like me to|i hope this)\b.{0,80}\b(?:chapter|draft|revis|adjust|continue)/i,
]
const markupLine = /^(?:```|#{1,6}\s|<\/?(?:think|material)\b)/
const boldMarkup = /(?<!\*)\*\*([^*\s](?:[^*]*[^*\s])?)\*\*(?!\*)/g

const leftover = (kind: 'remark' | 'markup', quote: string, fix: string): NewFinding => {
  const message = kind === 'remark' ? "A model's remark is left in the text." : 'Markup is left in the text.'
  return { kind, quote, fix, message, blocking: true, against: null }
}

/** A model's remarks and markup that are not part of the story. */
export function findLeftovers(text: string): NewFinding[] {
  const lines = linesOf(text).filter((line) => !isSceneBreak(line))
  return lines.flatMap((line, at) => {
    const remarks = [...(at === 0 ? openingRemarks : []), ...(at >= lines.length - 2 ? closingRemarks : [])]
    if (remarks.some((pattern) => pattern.test(line))) return leftover('remark', line, '')
    if (markupLine.test(line)) return leftover('markup', line, '')
    return Array.from(line.matchAll(boldMarkup), ([quote, words = '']) => leftover('markup', quote, words))
  })
}

/** The checks that need no model. */
export function runLocalChecks(tx: Tx, candidate: CandidateRow): Promise<void> {
  return putFindings(tx, candidate, 'local', findLeftovers(candidate.text))
}
