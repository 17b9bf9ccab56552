import type { ShelfPassage } from '@shared/contract/shelf'
import { termsOf } from '@shared/prose/sentences'
import { boundTo } from '../../story/shelf/items'
import { patternsFor } from '../../story/shelf/patterns'
import { shelfPassages } from '../../story/shelf/retrieval'
import { piece, type Piece, type Source } from './source'

const passagesOfEachKind = 2
/** Some passage of a long book shares a word or two with any plan. A note is the author's own, and short. */
const leastShared = { book: 3, note: 1 }

function cited({ title, heading, text }: ShelfPassage): Piece {
  const label = [title, heading].filter(Boolean).join(' · ')
  return piece({ kind: 'shelf', label, text: `${label}\n${text}`, reason: 'shares_words' })
}

/** The patterns chosen for the chapter, and the passages of bound references that share words with its plan. */
export const shelf: Source = async ({ session, work, request: { chapterId }, planText }) => {
  const bound = await boundTo(session, work.id).execute()
  if (bound.length === 0) return {}
  const wanted = new Set(termsOf(planText))
  const passages: ShelfPassage[] = []
  for (const kind of ['note', 'book'] as const) {
    const references = bound.filter((each) => each.sent && each.kind === kind)
    const found = await shelfPassages(session, references, planText, passagesOfEachKind)
    const shared = ({ text }: ShelfPassage) => termsOf(text).filter((term) => wanted.has(term)).length
    passages.push(...found.filter((passage) => shared(passage) >= leastShared[kind]))
  }
  const patterns = chapterId ? await patternsFor(session, { workId: work.id, chapterId }) : []
  return {
    pressing: patterns.map(({ name, method, title }) =>
      piece({ kind: 'pattern', label: `${name} · ${title}`, text: `${name}\n${method}`, reason: 'plan' }),
    ),
    background: passages.map(cited),
  }
}
