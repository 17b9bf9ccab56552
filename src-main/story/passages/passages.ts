import { cachedByKey, cachedPerWork } from '../../store/cache'
import { derived } from '../../store/derived'
import { inBatches, type Session } from '../../store/store'
import { idsBefore, orderOf, type OrderedChapter } from '../manuscript/order'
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

const indexesOf = cachedByKey(['text'], async (session, workId, chapterIds) => {
  const indexes: [string, TextIndex][] = []
  for (const batch of inBatches(chapterIds, chaptersInBatch)) {
    const texts = await textsInMemory(session, workId, batch)
    for (const id of batch) indexes.push([id, indexText(texts.get(id) ?? '')])
  }
  return indexes
})

interface Corpus {
  sources: { index: TextIndex; at: number }[]
  /** A chapter's prompts ask the same several times over. */
  answers: Map<string, Found<{ at: number }>[]>
}
const answersKept = 32

/** The texts that each work was last searched in. */
const latestOf = cachedPerWork([], () => Promise.resolve<{ corpus?: Corpus }>({}))

/** Typing in a later chapter leaves the corpus as it was. */
const corpusOf = derived(
  (ids: readonly string[], byChapter: ReadonlyMap<string, TextIndex>, latest: { corpus?: Corpus }): Corpus => {
    const { corpus } = latest
    if (corpus?.sources.length === ids.length && ids.every((id, at) => byChapter.get(id) === corpus.sources[at]?.index))
      return corpus
    const sources = ids.map((id, at) => ({ at, index: byChapter.get(id) ?? indexText('') }))
    return (latest.corpus = { sources, answers: new Map() })
  },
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
  const order = await orderOf(session, workId)
  const ids = idsBefore(order, position)
  const byChapter = await indexesOf(session, workId, ids)
  const length = passageLength[(await workOf(session, workId)).language]

  const { sources, answers } = corpusOf(ids, byChapter, await latestOf(session, workId))
  const key = `${limit} ${query}`
  const found = answers.get(key) ?? findPassages(sources, query, { limit, length })
  for (const old of [...answers.set(key, found).keys()].slice(0, -answersKept)) answers.delete(old)
  return found.map(({ source, text, score }) => ({ chapter: order.get(ids[source.at] ?? ''), text, score }))
}
