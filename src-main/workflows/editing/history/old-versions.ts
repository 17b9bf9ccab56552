import { fullText } from '@shared/prose/document'
import { removedPassages } from '@shared/prose/removed'
import { inBatches, type Store, type Tx } from '../../../store/store'
import { noteRemoved } from '../../../story/manuscript/removals'
import { textOf, type ChapterRef } from '../../../story/manuscript/texts'
import { versionDocs } from '../../../story/manuscript/versions'

/** Notes of each version what neither the next one nor the present text has. What a split took is in the book. */
async function compare(tx: Tx, ref: ChapterRef): Promise<void> {
  const versions = await tx.db
    .selectFrom('versions')
    .select(['id', 'reason', 'compared', 'createdAt'])
    .where('chapterId', '=', ref.chapterId)
    .orderBy('id')
    .execute()
  if (versions.every(({ compared }) => compared)) return
  const docs = await versionDocs(
    tx,
    versions.map(({ id }) => id),
  )
  const texts = new Map(Array.from(docs, ([id, doc]) => [id, fullText(doc)]))
  const present = fullText((await textOf(tx, ref)).doc)
  for (const { id: versionId, compared, createdAt } of versions) {
    const next = versions.find(({ id, reason }) => id > versionId && reason !== 'conflict')
    if (compared || next?.reason === 'split') continue
    const removed = removedPassages(texts.get(versionId) ?? '', `${texts.get(next?.id ?? '') ?? ''}\n${present}`)
    if (removed.length > 0) await noteRemoved(tx, { ...ref, versionId }, removed, present, next?.createdAt ?? createdAt)
  }
  await tx.db.updateTable('versions').set({ compared: true }).where('chapterId', '=', ref.chapterId).execute()
}

/** Format 1 did not record what its versions lost. This works it out once, a few chapters at a time so that typing goes on. */
export async function compareOldVersions(store: Store, workId: string, chapterId?: string): Promise<void> {
  const waiting = await store.db
    .selectFrom('versions')
    .select('chapterId')
    .distinct()
    .where((eb) => eb.and({ workId, ...(chapterId && { chapterId }) }).and(eb.not(eb.ref('compared'))))
    .execute()
  for (const batch of inBatches(waiting, 10)) {
    await store.write(workId, async (tx) => {
      for (const each of batch) await compare(tx, { workId, ...each })
    })
  }
}
