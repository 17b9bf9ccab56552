import type { JobControl } from '../../store/jobs'
import { inBatches, type Tx } from '../../store/store'
import type { StoredText } from '../../story/manuscript/texts'
import type { Services } from '../services'

const batchSize = 25

/** Changes words throughout a book: all or nothing, as a job that shows its progress and can be stopped. */
export const asBookJob = <Result>(
  { store, jobs }: Services,
  { workId, label }: { workId: string; label: string },
  body: (tx: Tx, job: JobControl) => Promise<Result>,
): Promise<Result> => jobs.run({ kind: 'replace', label }, (job) => store.write(workId, (tx) => body(tx, job)))

/** Goes through the texts of chapters a few at a time. It reports progress between, which is also when it can be stopped. */
export async function inTurn(
  tx: Tx,
  { progress }: JobControl,
  chapterIds: readonly string[],
  change: (texts: StoredText[]) => Promise<void>,
): Promise<void> {
  for (const [at, batch] of inBatches(chapterIds, batchSize).entries()) {
    await progress(at * batchSize, chapterIds.length)
    const texts = await tx.db
      .selectFrom('chapterTexts')
      .select(['workId', 'chapterId', 'revision', 'doc', 'plain', 'hash'])
      .where('chapterId', 'in', batch)
      .execute()
    await change(texts.sort((a, b) => batch.indexOf(a.chapterId) - batch.indexOf(b.chapterId)))
  }
}
