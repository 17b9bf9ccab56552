import { healthFormula, healthOf } from '@shared/health'
import { recordQuality, type NewQuality } from '../../ledger/quality'
import { endRun, startRun, type Run } from '../../ledger/runs'
import type { Tx } from '../../store/store'
import type { CandidateRow } from '../candidates/candidates'
import { findingsOf, reviewsOf } from '../review/findings'

/** How a candidate stands with these reviewers and with the local checks, and its health by the formula. */
export async function recordJudgments(
  tx: Tx,
  run: Run,
  candidateId: string,
  checkers: readonly string[],
): Promise<void> {
  const [reviews, findings] = [await reviewsOf(tx, candidateId), await findingsOf(tx, candidateId)]
  const remarksOf = (judge: string) => findings.filter(({ review }) => review === judge)
  const styleScore = reviews.find(({ agent }) => agent === 'style')?.summary?.score
  const rubric = `formula ${healthFormula}`
  await recordQuality(tx, run, [
    ...reviews
      .filter(({ agent, state }) => agent !== 'extractor' && checkers.includes(agent) && state !== 'running')
      .map(({ agent, state, summary }): NewQuality => ({
        judge: agent,
        remarks: remarksOf(agent),
        score: summary?.score,
        conclusion: state === 'failed' ? state : undefined,
      })),
    { judge: 'local', rubric, remarks: remarksOf('local') },
    { judge: 'health', rubric, remarks: [], conclusion: 'scored', score: healthOf(findings, styleScore) },
  ])
}

/** An accept is a run of one stage, with how the text stood when it was accepted. */
export async function recordAccept(tx: Tx, { id: candidateId, workId, chapterId }: CandidateRow, decisionId: string) {
  const run = await startRun(tx, { workId, chapterId, candidateId, trigger: 'accept' })
  await recordJudgments(tx, run, candidateId, [])
  await endRun(tx, run, null, decisionId)
}
