import type { Work } from '@shared/contract/works'
import { chapterHeading } from '@shared/prose/headings'
import { passagesBefore, type EarlierPassage } from '../../story/passages/passages'
import { piece, type Piece } from './piece'
import type { Source } from './source'
import { wording } from './wording'

const passageCount = 3

function passagePiece(work: Work, { chapter, text }: EarlierPassage): Piece {
  const label = chapterHeading(work, chapter)
  const where = chapter.number ? wording[work.language].chapter(chapter.number) : label
  return piece({ kind: 'recalled', label, text: `${where}\n${text}`, reason: 'shares_words' })
}

/**
 * Passages that share words with the plan. The previous chapter is sent whole, and so is not searched. Reviewers get
 * theirs by the words of the draft instead.
 */
export const earlierPassages: Source = async ({ session, work, earlier, plan, request: { about = '', draft } }) => {
  if (draft) return {}
  const find = (query: string) => passagesBefore(session, work.id, earlier[0]?.position ?? 0, query, passageCount)
  const planned = await find([plan.beats, ...plan.notes.map(({ text }) => text), plan.detail].join('\n'))
  const asked = (await find(about)).filter(({ text }) => !planned.some((other) => other.text === text))
  const pieces = (passages: EarlierPassage[]) => passages.map((passage) => passagePiece(work, passage))
  return { pressing: pieces(asked), recalled: pieces(planned) }
}
