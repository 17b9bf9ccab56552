import { noChapter } from '../../store/chapter-cache'
import { newId } from '../../store/ids'
import type { Tx } from '../../store/store'
import type { ChapterRef } from './texts'

export interface Passage {
  text: string
  /** How often the same words stood elsewhere in the text. Once they stand there more often, the passage is back. */
  copies: number
}

declare module '../../store/json-columns' {
  interface JsonColumns {
    passages: Passage[]
  }
}

export const copiesIn = (text: string, words: string): number => text.split(words).length - 1

/** For the column `passages`. `rest` is the text that they were taken out of, as it was left. */
export const storedPassages = (passages: readonly { text: string }[], rest: string): string =>
  JSON.stringify(passages.map(({ text }): Passage => ({ text, copies: copiesIn(rest, text) })))

export const removalsChanged = (tx: Tx, chapterId?: string | null): void =>
  tx.changed('removals', chapterId ?? noChapter)

/** Records all that a version has and a later text lacks, in place of what was recorded of it before. */
export async function noteRemoved(
  tx: Tx,
  { workId, chapterId, versionId }: ChapterRef & { versionId: string },
  removed: readonly { text: string }[],
  rest: string,
  removedAt = new Date().toISOString(),
): Promise<void> {
  const values = { passages: storedPassages(removed, rest), removedAt }
  if (removed.length === 0) await tx.db.deleteFrom('removals').where('versionId', '=', versionId).execute()
  else {
    await tx.db
      .insertInto('removals')
      .values({ id: newId('removal'), workId, chapterId, versionId, part: 'text', ...values })
      .onConflict((conflict) => conflict.column('versionId').doUpdateSet(values))
      .execute()
  }
  removalsChanged(tx, chapterId)
}
