import type { JobControl } from '../../store/jobs'
import type { Tx } from '../../store/store'
import type { Services } from '../services'

/** Changes words throughout a book: all or nothing, as a job that shows its progress and can be stopped. */
export const asBookJob = <Result>(
  { store, jobs }: Services,
  { workId, label }: { workId: string; label: string },
  body: (tx: Tx, job: JobControl) => Promise<Result>,
): Promise<Result> => jobs.run({ kind: 'replace', label }, (job) => store.write(workId, (tx) => body(tx, job)))

/** Goes through chapters, and reports progress now and then, which is also when it can be stopped. */
export async function inTurn<Chapter>(
  { progress }: JobControl,
  chapters: readonly Chapter[],
  change: (chapter: Chapter) => Promise<void>,
): Promise<void> {
  for (const [done, chapter] of chapters.entries()) {
    if (done % 25 === 0) await progress(done, chapters.length)
    await change(chapter)
  }
}
