import type { Left } from '@shared/contract/edits'
import type { Doc } from '@shared/prose/document'
import { docOfBlocks } from '@shared/prose/rewrite'
import type { JobControl } from '../../../store/jobs'
import type { Tx } from '../../../store/store'
import { replaceText } from '../../../story/manuscript/editing'
import { orderOf } from '../../../story/manuscript/order'
import { textOf } from '../../../story/manuscript/texts'
import { setChapterTitle } from '../../../story/manuscript/titles'
import { docOfVersion } from '../../../story/manuscript/versions'
import { leftIn, whyClosed, type Outcome, type StoredEdit } from '../../../story/manuscript/edit-log'
import { reordering } from '../../../story/placing'
import { putInTrash } from '../trash'
import { hashOfWords } from '../../files/store-import'

/** Updated chapters get their text back, and added ones go to the trash. One that was edited since stays as it is. */
export async function undoImport(tx: Tx, { workId, undoing }: StoredEdit<'import'>, job: JobControl): Promise<Outcome> {
  const { updated, added } = undoing
  const left: Left[] = []
  let [seen, changed] = [0, false]
  /** Names a chapter that cannot be taken back. */
  async function isAsLeft(chapterId: string, doc: Doc, hash: string): Promise<boolean> {
    if (seen++ % 25 === 0) await job.progress(seen, updated.length + added.length)
    const why = (await whyClosed(tx, workId, chapterId)) ?? (hashOfWords(doc) === hash ? undefined : 'edited')
    if (why) left.push(await leftIn(tx, workId, chapterId, why))
    else changed = true
    return !why
  }

  for (const { chapterId, hash, versionId, title } of updated) {
    const now = await textOf(tx, { workId, chapterId })
    const was = versionId ? await docOfVersion(tx, versionId) : docOfBlocks([])
    if (hashOfWords(now.doc) === hashOfWords(was) || !(await isAsLeft(chapterId, now.doc, hash))) continue
    await replaceText(tx, now, was, 'restore')
    if ((await orderOf(tx, workId)).get(chapterId).title === title) await setChapterTitle(tx, now, '')
  }
  await reordering(tx, workId, async () => {
    for (const { chapterId, hash } of added.toReversed()) {
      if ((await whyClosed(tx, workId, chapterId)) === 'trashed') continue
      const now = await textOf(tx, { workId, chapterId })
      if (await isAsLeft(chapterId, now.doc, hash)) await putInTrash(tx, now)
    }
  })
  return { left, changed }
}
