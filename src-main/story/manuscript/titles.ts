import { found } from '@shared/errors'
import type { Tx } from '../../store/store'
import { assertUnlocked } from './editing'
import { orderOf } from './order'
import { keepFieldLosses } from './removals'
import type { ChapterRef } from './texts'
import { workOf } from './works'

// The title that each of these replaces is kept in History.

export async function setChapterTitle(tx: Tx, { workId, chapterId }: ChapterRef, title: string): Promise<void> {
  await assertUnlocked(tx, { workId, chapterId })
  const old = (await orderOf(tx, workId)).get(chapterId).title
  await keepFieldLosses(tx, { workId, chapterId, part: 'title' }, old, title)
  await tx.db.updateTable('chapters').set({ title }).where('id', '=', chapterId).execute()
}

export async function setVolumeTitle(tx: Tx, workId: string, volumeId: string, title: string): Promise<void> {
  const own = (await orderOf(tx, workId)).chapters.filter((chapter) => chapter.volumeId === volumeId)
  const old = found(own[0]?.volume, 'volume')
  await keepFieldLosses(tx, { workId, volumeId, part: 'title' }, old, title, false)
  await tx.db.updateTable('volumes').set({ title }).where('id', '=', volumeId).execute()
}

export async function setWorkTitle(tx: Tx, workId: string, title: string): Promise<void> {
  await keepFieldLosses(tx, { workId, part: 'title' }, (await workOf(tx, workId)).title, title, false)
  await tx.db.updateTable('works').set({ title }).where('id', '=', workId).execute()
}
