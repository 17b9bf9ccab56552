import { closeAbandonedRuns } from '../../ledger/runs'
import { closeAbandonedJobs } from '../../store/jobs'
import type { Tx } from '../../store/store'
import { recoverCandidates } from '../../story/candidates/candidates'
import { recoverTalk } from '../drafting/talk'

/**
 * Ends the streams, checks, runs and jobs that are stored as running though no process runs them: after a crash, or in
 * a backup that was made while they ran.
 */
export async function closeAbandonedWork(tx: Tx): Promise<void> {
  await recoverCandidates(tx)
  await recoverTalk(tx)
  await closeAbandonedRuns(tx)
  await closeAbandonedJobs(tx)
}
