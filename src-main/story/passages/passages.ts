import { cachedByKey } from '../../store/lazy-cache'
import { inBatches, type Session } from '../../store/store'
import { before, orderOf, type OrderedChapter } from '../manuscript/order'
import { textsInMemory } from '../manuscript/texts'
import { workOf } from '../manuscript/works'
import { findPassages, indexText, type TextIndex } from './ranker'

export interface EarlierPassage {
  chapter: OrderedChapter
  text: string
  score: number
}

export const passageLength = { zh: 200, en: 640 }

/** A book is read in batches, so that the main thread is never held for long. */
const chaptersInBatch = 100

const indexesOf = cachedByKey(
  ['text'],
  async (session, workId, chapterIds) => {
    const indexes: [string, TextIndex][] = []
    for (const batch of inBatches(chapterIds, chaptersInBatch)) {
      const texts = await textsInMemory(session, workId, batch)
      for (const id of batch) indexes.push([id, indexText(texts.get(id) ?? '')])
    }
    return indexes
  },
  (_, chapterIds) => chapterIds,
)

/** The passages of the chapters before `position` that best match the words of `query`. No later chapter counts. */
export async function passagesBefore(
  session: Session,
  workId: string,
  position: number,
  query: string,
  limit: number,
): Promise<EarlierPassage[]> {
  if (!query.trim()) return []
  const chapters = before((await orderOf(session, workId)).written, position)
  const ids = chapters.map(({ id }) => id)
  const indexes = await indexesOf(session, workId, ids)
  const sources = chapters.map((chapter) => ({ chapter, index: indexes.get(chapter.id) ?? indexText('') }))
  const length = passageLength[(await workOf(session, workId)).language]
  return findPassages(sources, query, { limit, length }).map(({ source: { chapter }, text, score }) => ({
    chapter,
    text,
    score,
  }))
}
