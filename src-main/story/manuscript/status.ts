import { fullText } from '@shared/prose/document'
import { sentencesOf } from '@shared/prose/sentences'
import { sum } from '@shared/sum'
import { jsonOrNull, type Tx } from '../../store/store'
import { setStatus } from './chapters'
import { orderOf } from './order'
import type { StoredText } from './texts'
import { docOfVersion, latestVersion } from './versions'

/** What an accepted chapter had when it was emptied. */
interface Emptied {
  /** From before the deleting began, which may have taken many saves. */
  text: string
  /** Of what was left for the last of them. */
  length: number
}

declare module '../../store/json-columns' {
  interface JsonColumns {
    emptied: Emptied
  }
}

/** Whether a text is mostly the one that was deleted, and not a new start with a few of its words. */
function isBack(plain: string, emptied: Emptied): boolean {
  const deleted = new Set(sentencesOf(emptied.text))
  const known = sum(sentencesOf(plain).map((sentence) => (deleted.has(sentence) ? sentence.length : 0)))
  return known * 2 > Math.max(plain.length, emptied.length)
}

async function setEmptied(tx: Tx, chapterId: string, emptied: Emptied | null): Promise<void> {
  await tx.db
    .updateTable('chapters')
    .set({ emptied: jsonOrNull(emptied) })
    .where('id', '=', chapterId)
    .execute()
}

/**
 * A chapter with no text is planned, and one that gets text is being written. An accepted chapter that was emptied is
 * accepted again when its text comes back, unless the change was `unaccepting`.
 */
export async function followWithStatus(
  tx: Tx,
  { workId, chapterId, plain: old }: StoredText,
  plain: string,
  { emptied, unaccepting }: { emptied: Emptied | null; unaccepting: boolean },
): Promise<void> {
  const { status } = (await orderOf(tx, workId)).get(chapterId)
  if (emptied && unaccepting) await setEmptied(tx, chapterId, null)
  else if (emptied && isBack(plain, emptied)) return setStatus(tx, chapterId, 'accepted')
  if (status === 'accepted' && !plain && !unaccepting) {
    const latest = await latestVersion(tx, chapterId)
    const text = latest ? fullText(await docOfVersion(tx, latest.id)) : old
    await setEmptied(tx, chapterId, { text, length: old.length })
  }
  if (status === 'planned' && plain) await setStatus(tx, chapterId, 'writing')
  if (status !== 'planned' && !plain) await setStatus(tx, chapterId, 'planned')
}
