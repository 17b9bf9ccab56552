import { newId } from '../../store/ids'
import type { Session, Tx } from '../../store/store'
import type { Stamp } from '../evidence'
import type { StoredText } from '../manuscript/texts'

export async function addDigest(
  tx: Tx,
  { workId, chapterId, hash }: StoredText,
  text: string,
  { source, decisionId }: Pick<Stamp, 'source' | 'decisionId'>,
): Promise<void> {
  await tx.db
    .insertInto('digests')
    .values({ id: newId('digest'), workId, chapterId, text, textHash: hash, source, decisionId })
    .execute()
  tx.changed('digests', chapterId)
}

/** The newest digest of each of these chapters that has one. */
export async function digestsOf({ db }: Session, chapterIds: readonly string[]): Promise<Map<string, string>> {
  const rows = await db
    .selectFrom('digests')
    .select(['chapterId', 'text'])
    .where((eb) => eb('chapterId', '=', eb.fn.any(eb.val(chapterIds))))
    .orderBy('seq')
    .execute()
  return new Map(rows.map(({ chapterId, text }) => [chapterId, text]))
}
