import { healthFormula, healthOf } from '@shared/health'
import { recordQuality, type NewQuality } from '../../ledger/quality'
import { endRun, startRun, type Run } from '../../ledger/runs'
import type { Tx } from '../../store/store'
import type { CandidateRow } from '../../story/candidates/candidates'
import { findingsOf } from './findings'
import { reviewStatus } from './texts-read'

/** How a candidate stands with these reviewers and with the local checks, and its health, if it has one. */
export async function recordJudgments(
  tx: Tx,
  run: Run,
  candidate: CandidateRow,
  checkers: readonly string[],
): Promise<void> {
  const { reviews, unchecked } = await reviewStatus(tx, candidate)
  const findings = await findingsOf(tx, candidate.id)
  const remarksOf = (judge: string) => findings.filter(({ review }) => review === judge)
  const styleScore = reviews.find(({ agent }) => agent === 'style')?.summary?.score
  const score = unchecked ? null : healthOf(findings, styleScore)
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
    { judge: 'health', rubric, remarks: [], conclusion: score === null ? 'failed' : 'scored', score },
  ])
}

/** An accept is a run of one stage, with how the text stood when it was accepted. */
export async function recordAccept(tx: Tx, candidate: CandidateRow, decisionId: string) {
  const { id: candidateId, workId, chapterId } = candidate
  const run = await startRun(tx, { workId, chapterId, candidateId, trigger: 'accept' })
  await recordJudgments(tx, run, candidate, [])
  await endRun(tx, run, null, decisionId)
}
