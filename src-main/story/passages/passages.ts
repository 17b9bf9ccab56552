import { cachedPerWork } from '../../store/cache'
import { cachedByKey } from '../../store/lazy-cache'
import { inBatches, type Session } from '../../store/store'
import { before, orderOf, type OrderedChapter } from '../manuscript/order'
import { textsInMemory } from '../manuscript/texts'
import { workOf } from '../manuscript/works'
import { findPassages, indexText, type Found, type TextIndex } from './ranker'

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

interface Answer {
  indexes: TextIndex[]
  found: Found<{ at: number }>[]
}

/** A chapter's prompts ask the same several times over, so the latest answers are kept while their texts stand. */
const answersOf = cachedPerWork([], () => Promise.resolve(new Map<string, Answer>()))
const answersKept = 32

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
  const byChapter = await indexesOf(session, workId, ids)
  const indexes = ids.map((id) => byChapter.get(id) ?? indexText(''))
  const length = passageLength[(await workOf(session, workId)).language]

  const answers = await answersOf(session, workId)
  const key = `${limit} ${indexes.length} ${query}`
  let answer = answers.get(key)
  if (!answer?.indexes.every((index, at) => index === indexes[at])) {
    const sources = indexes.map((index, at) => ({ index, at }))
    answers.set(key, (answer = { indexes, found: findPassages(sources, query, { limit, length }) }))
    for (const old of [...answers.keys()].slice(0, -answersKept)) answers.delete(old)
  }
  return answer.found.flatMap(({ source, text, score }) => {
    const chapter = chapters[source.at]
    return chapter ? { chapter, text, score } : []
  })
}
