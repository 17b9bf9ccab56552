import { mock } from 'node:test'
import { sql } from 'kysely'
import { found } from '@shared/errors'
import { docFromText } from '@shared/prose/document'
import { newId } from '../../../src-main/store/ids'
import { openLibrary } from '../../../src-main/store/library'
import { inBatches, type Store, type Tx } from '../../../src-main/store/store'
import { tieTo } from '../../../src-main/story/kinds/digests/digests'
import { importBible } from '../../../src-main/story/bible/file'
import { appendChapters } from '../../../src-main/story/manuscript/chapters'
import { orderOf } from '../../../src-main/story/manuscript/order'
import { prepareText } from '../../../src-main/story/manuscript/prepared-text'
import { createWork } from '../../../src-main/story/manuscript/works'
import { setPlan } from '../../../src-main/story/outline/versions'
import { record } from '../../../src-main/story/memory/stamps'
import { recordHistory } from './history'
import { storyOf, type StoryChapter } from './story'

export interface BenchWork {
  workId: string
  /** Its last chapter. */
  chapterId: string
  chapters: number
}

const volumeLength = 100
const dayMs = 24 * 3_600_000

/** Adds the chapters as the text of their drafts, with their volumes, plans and digests. */
async function addChapters(tx: Tx, workId: string, story: readonly StoryChapter[]) {
  const drafts = story.map((chapter) => ({ chapter, candidateId: newId('candidate') }))
  const added = drafts.map(({ chapter: { position, text }, candidateId }, at) => ({
    kind: 'regular' as const,
    title: `其${position}`,
    opensVolume: at % volumeLength === 0 ? `卷${at / volumeLength + 1}` : null,
    text: prepareText(docFromText(text, { kind: 'generated', candidateId }), 'zh'),
  }))
  await appendChapters(tx, workId, added)
  // These chapters were not imported, so their first versions are those of their accepts.
  await tx.db.deleteFrom('attributions').where('workId', '=', workId).execute()
  await tx.db.deleteFrom('versions').where('workId', '=', workId).execute()

  const order = await orderOf(tx, workId)
  const placed = drafts.map((draft) => ({ ...draft, ...found(order.at(draft.chapter.position), 'chapter') }))
  for (const { id: chapterId, volumeId, chapter } of placed) {
    await setPlan(tx, { workId, chapterId, part: 'beats' }, chapter.beats)
    if (volumeId && chapter.position % volumeLength === 1)
      await setPlan(tx, { workId, volumeId, part: 'volume' }, chapter.digest)
  }
  const digests = placed.map(({ id: chapterId, chapter: { text, digest } }) => ({
    ...{ text: digest, ...tieTo(text, digest) },
    stamp: { chapterId, source: 'import' as const },
  }))
  await record(tx, workId, 'digests', digests)
  return placed.map(({ id, candidateId, chapter }) => ({ ref: { workId, chapterId: id, candidateId }, chapter }))
}

/** A serial of one chapter a day, the last of them yesterday. */
async function buildWork(store: Store, count: number): Promise<BenchWork> {
  const { chapters, bible } = storyOf(count)
  const fields = { title: `work-${count}`, language: 'zh' as const, genre: '历史', premise: chapters[0]?.digest }
  const { id: workId } = await createWork(store, fields, () => Promise.resolve())
  const placed = await store.write(workId, (tx) => addChapters(tx, workId, chapters))
  await store.write(workId, (tx) => importBible(tx, workId, bible))

  const today = Date.now()
  for (const batch of inBatches(placed, volumeLength)) {
    if (((batch[0]?.chapter.position ?? 0) - 1) % 1000 <= volumeLength) await sql`ANALYZE`.execute(store.db)
    mock.timers.enable({ apis: ['Date'] })
    await store.write(workId, async (tx) => {
      for (const { ref, chapter } of batch) {
        mock.timers.setTime(today - (count + 1 - chapter.position) * dayMs)
        await recordHistory(tx, ref, chapter)
      }
    })
    mock.timers.reset()
    console.error(`Building the bench's library: chapter ${batch.at(-1)?.chapter.position ?? 0} of ${count}`)
  }
  await sql`
    UPDATE memories SET source = 'proposal', decision_id = d.id FROM decisions d
    WHERE d.work_id = ${workId} AND d.chapter_id = memories.chapter_id
      AND (evidence IS NOT NULL OR memories.kind = 'digests')
  `.execute(store.db)
  return { workId, chapterId: found(placed.at(-1), 'chapter').ref.chapterId, chapters: count }
}

/** Makes a library of two works with full memory and ledger, of 300 and of 3,000 chapters. */
export async function buildLibrary(folder: string): Promise<BenchWork[]> {
  const library = await openLibrary({ folder })
  try {
    const works: BenchWork[] = []
    for (const count of [300, 3000]) works.push(await buildWork(library.store, count))
    // Over the years that this library stands for, the server would have done so by itself.
    await sql`VACUUM ANALYZE`.execute(library.store.db)
    return works
  } finally {
    await library.close()
  }
}
