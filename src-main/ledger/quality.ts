import type { QualityResult } from '@shared/contract/ledger'
import { newId } from '../store/ids'
import type { Session } from '../store/store'
import type { Run } from './runs'

declare module '../store/json-columns' {
  interface JsonColumns {
    remarks: QualityResult['remarks']
  }
}

/** Without a `rubric`, it is the version of the prompt that the run gave this judge. */
export type NewQuality = Pick<QualityResult, 'judge' | 'remarks'> & Partial<Omit<QualityResult, 'judge' | 'remarks'>>

const conclusionOf = ({ remarks }: NewQuality) =>
  remarks.some(({ blocking }) => blocking) ? 'blocked' : remarks.length > 0 ? 'notes' : 'clean'

/** Must come before the run's end, whose seal covers it. */
export async function recordQuality({ db }: Session, run: Run, results: readonly NewQuality[]): Promise<void> {
  const { id: runId, workId } = run
  if (!workId || results.length === 0) return
  const calls = results.every(({ rubric }) => rubric)
    ? []
    : await db.selectFrom('calls').select(['agent', 'promptVersion']).where('runId', '=', runId).execute()
  const promptOf = (judge: string) =>
    (calls.find(({ agent }) => agent === judge) ?? calls.find(({ agent }) => agent === 'economy'))?.promptVersion ?? ''
  const rows = results.map((result) => ({
    id: newId('quality'),
    workId,
    runId,
    judge: result.judge,
    score: result.score ?? null,
    rubric: result.rubric ?? promptOf(result.judge),
    conclusion: result.conclusion ?? conclusionOf(result),
    remarks: JSON.stringify(
      result.remarks.map(({ kind, quote, message, blocking }) => ({ kind, quote, message, blocking })),
    ),
  }))
  await db.insertInto('qualityResults').values(rows).execute()
}
