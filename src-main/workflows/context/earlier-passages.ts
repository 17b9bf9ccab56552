import type { Work } from '@shared/contract/works'
import { groupBy } from '@shared/group-by'
import { chapterHeading } from '@shared/prose/headings'
import { sentencesOf } from '@shared/prose/sentences'
import { clip } from '@shared/prose/text'
import type { Session } from '../../store/store'
import { rosterAfter } from '../../story/kinds/entities/roster'
import type { OrderedChapter } from '../../story/manuscript/order'
import { passagesBefore, type EarlierPassage } from '../../story/passages/passages'
import type { Context } from './assemble'
import { piece, type Piece, type Source, type SourceInput } from './source'
import { wording } from './wording'

const passageCount = 3

function passagePiece(work: Work, chapter: OrderedChapter, text: string, reason: Piece['reason']): Piece {
  const label = chapterHeading(work, chapter)
  const where = chapter.number ? wording[work.language].chapter(chapter.number) : label
  return piece({ kind: 'recalled', label, text: `${where}\n${text}`, reason })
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
  const pieces = (passages: EarlierPassage[]) =>
    passages.map(({ chapter, text }) => passagePiece(work, chapter, text, 'shares_words'))
  return { pressing: pieces(asked), recalled: pieces(planned) }
}

/** Those whom the draft names most get a passage each. For the others, the reviewer can ask. */
const entitiesWithPassage = 10
const excerptLength = { zh: 110, en: 360 }
const lacksAnswered = 4
const passagesForEachLack = 3

const evidencePiece = (work: Work, chapter: OrderedChapter, text: string): Piece =>
  passagePiece(work, chapter, text, 'in_draft')

const isNew = (sent: readonly Piece[], words: string): boolean => !sent.some(({ text }) => text.includes(words))

/** For each entity in the draft, the earlier passage about it that shares most with what the draft says of it. */
async function passagesOfCast(given: SourceInput, draft: string, sent: readonly Piece[]) {
  const { session, work, position, earlier, request } = given
  const known = await rosterAfter(session, work.id, position - 1)
  const naming = groupBy(sentencesOf(draft), (sentence) => [...new Set(known.namedIn(sentence).map(({ id }) => id))])
  const pieces: Piece[] = []
  for (const [id, sentences] of [...naming].sort(([, a], [, b]) => b.length - a.length).slice(0, entitiesWithPassage)) {
    if (request.forPrice) {
      const filler = (work.language === 'zh' ? '字' : 'x').repeat(excerptLength[work.language])
      if (earlier[1]) pieces.push(evidencePiece(work, earlier[1], filler))
      continue
    }
    const namesIt = (sentence: string) => known.namedIn(sentence).some((entity) => entity.id === id)
    // The previous chapter is sent whole.
    const found = await passagesBefore(session, work.id, earlier[0]?.position ?? 0, sentences.join('\n'), 4)
    for (const passage of found) {
      const [opening] = sentencesOf(passage.text).filter(namesIt)
      if (!opening || !isNew([...sent, ...pieces], opening)) continue
      const text = clip(passage.text.slice(passage.text.indexOf(opening)), excerptLength[work.language])
      pieces.push(evidencePiece(work, passage.chapter, text))
      break
    }
  }
  return pieces
}

/** What the continuity review gets beside the cards. Nothing, if the context had to be cut to what is required. */
export const earlierEvidence: Source = (given) => {
  const { draft, budget } = given.request
  if (!draft || budget === 0 || given.work.skippedReviews.includes('continuity')) return {}
  return { forReview: (sent) => passagesOfCast(given, draft, sent) }
}

/** Earlier passages, not yet sent, on what a reviewer said that it lacked. */
export async function passagesAskedFor(
  session: Session,
  { work, position, items }: Context,
  lacking: readonly string[],
): Promise<Piece[]> {
  const pieces: Piece[] = []
  for (const words of lacking.slice(0, lacksAnswered)) {
    const found = await passagesBefore(session, work.id, position, words, 2 * passagesForEachLack)
    const fresh = found.filter(({ text }) => isNew([...items, ...pieces], text)).slice(0, passagesForEachLack)
    pieces.push(...fresh.map(({ chapter, text }) => evidencePiece(work, chapter, text)))
  }
  return pieces
}
