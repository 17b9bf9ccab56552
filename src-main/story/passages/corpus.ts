import { cachedByKey, cachedPerWork } from '../../store/cache'
import { derived } from '../../store/derived'
import { inBatches, type Session } from '../../store/store'
import { digestsOf, type Digest } from '../kinds/digests/digests'
import { textsInMemory } from '../manuscript/texts'
import { indexText, type TextIndex } from './text-index'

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

export type Texts = readonly { chapterId: string; at: number; index: TextIndex }[]

const blank = indexText('')
const indexOfDigest = derived((digest: Digest) => (digest.state === 'stale' ? blank : indexText(digest.text)))

/** What each work was last searched in. */
const latestOf = cachedPerWork([], () => Promise.resolve<{ chapters?: Texts; digests?: Texts }>({}))

/** The very list that was made last, if it is still right: typing in a later chapter leaves it as it was. */
function listed(ids: readonly string[], indexOf: (id: string) => TextIndex, last: Texts | undefined): Texts {
  const holds = (id: string, at: number) => last?.[at]?.chapterId === id && last[at].index === indexOf(id)
  if (last?.length === ids.length && ids.every(holds)) return last
  return ids.map((chapterId, at) => ({ chapterId, at, index: indexOf(chapterId) }))
}

type Latest = Awaited<ReturnType<typeof latestOf>>

const chaptersIn = derived((ids: readonly string[], texts: ReadonlyMap<string, TextIndex>, latest: Latest) =>
  listed(ids, (id) => texts.get(id) ?? blank, latest.chapters),
)
const digestsIn = derived((ids: readonly string[], digests: ReadonlyMap<string, Digest>, latest: Latest) => {
  const indexOf = (digest: Digest | undefined) => (digest ? indexOfDigest(digest) : blank)
  return listed(ids, (id) => indexOf(digests.get(id)), latest.digests)
})

/** The indexes of these chapters and of their digests, in the same order. */
export async function corpusOf(session: Session, workId: string, ids: readonly string[]) {
  const [texts, digests] = [await indexesOf(session, workId, ids), await digestsOf(session, workId)]
  const latest = await latestOf(session, workId)
  return {
    chapters: (latest.chapters = chaptersIn(ids, texts, latest)),
    digests: (latest.digests = digestsIn(ids, digests, latest)),
  }
}
