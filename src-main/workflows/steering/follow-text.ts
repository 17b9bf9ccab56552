import { sql } from 'kysely'

import { changedIn } from '../../store/chapter-cache'
import type { Tx } from '../../store/store'
import { textOf, type ChapterRef } from '../../story/manuscript/texts'
import { bothSecrets, briefsOf, putBrief } from './briefs'
import { undecidedRewordings } from './rewordings'

/** The rules suggested from the text of `fromId` are drawn from `toId` too. */
async function restamp(tx: Tx, workId: string, fromId: string, toId: string): Promise<void> {
  await tx.db
    .updateTable('lessons')
    .set({ chapterIds: sql`array_append(chapter_ids, ${toId})` })
    .where('workId', '=', workId)
    .where(sql<boolean>`${fromId} = ANY (chapter_ids)`)
    .execute()
}

/** Once both halves have their text: suggestions follow their passages, and the ending and the talk go to the later. */
export async function steeringAfterSplit(tx: Tx, ref: ChapterRef, laterId: string): Promise<void> {
  const { workId, chapterId } = ref
  const later = await textOf(tx, { workId, chapterId: laterId })
  const laterIds = new Set(later.doc.content.map(({ attrs }) => attrs.id))
  for (const { id, anchor } of await undecidedRewordings(tx, ref).execute()) {
    if (laterIds.has(anchor?.blockIds[0] ?? ''))
      await tx.db.updateTable('candidates').set({ chapterId: laterId }).where('id', '=', id).execute()
  }
  const { length, ...lines } = (await briefsOf(tx, workId, chapterId)).own
  if (Object.values(lines).some(Boolean)) {
    await putBrief(tx, workId, laterId, lines)
    await putBrief(tx, workId, chapterId, { hook: '', stopAt: '' })
  }
  await tx.db.updateTable('exchanges').set({ chapterId: laterId }).where('chapterId', '=', chapterId).execute()
  await restamp(tx, workId, chapterId, laterId)
  for (const topic of ['candidates', 'talk'] as const) changedIn(tx, topic, [chapterId, laterId])
}

/** The merged chapter starts as the first did and ends as the second did, and keeps back what either did. */
export async function steeringAfterMerge(tx: Tx, { workId, chapterId }: ChapterRef, nextId: string): Promise<void> {
  const [{ own: first }, { own: next }] = [await briefsOf(tx, workId, chapterId), await briefsOf(tx, workId, nextId)]
  if (Object.values(next).some(Boolean)) {
    await putBrief(tx, workId, chapterId, {
      viewpoint: first.viewpoint || next.viewpoint,
      tense: first.tense || next.tense,
      hook: next.hook || first.hook,
      stopAt: next.stopAt || first.stopAt,
      withhold: bothSecrets(first.withhold, next.withhold),
    })
  }
  await tx.db
    .updateTable('candidates')
    .set({ chapterId })
    .where((eb) => eb.and({ chapterId: nextId, source: 'anchored' }))
    .execute()
  await tx.db.updateTable('exchanges').set({ chapterId }).where('chapterId', '=', nextId).execute()
  await restamp(tx, workId, nextId, chapterId)
  for (const topic of ['candidates', 'talk'] as const) changedIn(tx, topic, [chapterId, nextId])
}
