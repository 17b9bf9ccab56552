import { isDeepStrictEqual } from 'node:util'
import type { Output } from '@shared/contract'
import { chapterPace } from '@shared/contract/pace'
import type { Outcome } from '@shared/contract/review'
import { healthFormula, healthOf } from '@shared/health'
import { tidyText } from '@shared/prose/document'
import { clip } from '@shared/prose/text'
import { judgingReviewers, reviewerNames, type ReviewerName } from '@shared/reviewers'
import { recordQuality, type NewQuality } from '../../ledger/quality'
import { endRun, startRun, type Run } from '../../ledger/runs'
import { hashOf, newId } from '../../store/ids'
import type { Session, Tx } from '../../store/store'
import type { CandidateRow } from '../../story/candidates/candidates'
import type { ChapterRef } from '../../story/manuscript/texts'
import { findingsOf, type RuledFinding } from './findings/findings'
import { coversText, reviewBy, reviewStatus, type ReviewOfText } from './texts-read'

// The two records of how a check ended: the chapter's review history, which a ruling amends, and the ledger's.

declare module '../../store/json-columns' {
  interface JsonColumns {
    outcome: Outcome
  }
}

/** How a candidate stands now. It has no health score while it is unchecked. */
export async function standingOf(session: Session, candidate: CandidateRow) {
  const { reviews, unchecked } = await reviewStatus(session, candidate)
  const findings = await findingsOf(session, candidate.chapterId, candidate.id)
  const health = unchecked ? null : healthOf(findings, reviewBy(reviews, 'style')?.summary?.score)
  return { reviews, findings, health }
}
export type Standing = Awaited<ReturnType<typeof standingOf>>

function outcomeOf(reviews: readonly ReviewOfText[], found: readonly RuledFinding[]): Outcome {
  const those = (holds: (review: ReviewOfText) => boolean) =>
    reviewerNames.filter((name) => reviews.some((review) => review.agent === name && holds(review)))
  const findings = found.map(({ review, kind, blocking, quote, state }) => ({
    ...{ review, kind, blocking, state },
    quote: clip(quote, 80),
  }))
  const score = reviewBy(reviews, 'style')?.summary?.score
  const pace = chapterPace.safeParse(reviewBy(reviews, 'pace')?.summary).data
  return {
    done: those(coversText),
    earlier: those((review) => review.state === 'done' && !coversText(review)),
    failed: those(({ state }) => state === 'failed'),
    findings: findings.sort((a, b) => Number(b.blocking) - Number(a.blocking) || a.review.localeCompare(b.review)),
    ...(score !== undefined && { score }),
    ...(pace && { pace }),
  }
}

/** Adds how a candidate's check stands to the history, unless nothing has changed. A `ruling` amends the last entry. */
export async function recordCheck(
  tx: Tx,
  candidate: CandidateRow,
  { ruling, standing }: { ruling?: boolean; standing?: Standing } = {},
): Promise<void> {
  const { id: candidateId, workId } = candidate
  const { reviews, findings, health } = standing ?? (await standingOf(tx, candidate))
  const outcome = outcomeOf(reviews, findings)
  const last = await tx.db
    .selectFrom('checks')
    .select(['id', 'outcome'])
    .where('candidateId', '=', candidateId)
    .orderBy('id', 'desc')
    .executeTakeFirst()
  if (isDeepStrictEqual(last?.outcome, outcome)) return
  const values = { health, formula: healthFormula, outcome: JSON.stringify(outcome) }
  if (!ruling) {
    const textHash = hashOf(tidyText(candidate.text))
    await tx.db
      .insertInto('checks')
      .values({ id: newId('check'), workId, candidateId, textHash, ...values })
      .execute()
  } else if (last) {
    await tx.db.updateTable('checks').set(values).where('id', '=', last.id).execute()
  }
}

export async function historyOf({ db }: Session, { workId, chapterId }: ChapterRef): Promise<Output<'review.history'>> {
  const rows = await db
    .selectFrom('checks as k')
    .innerJoin('candidates as c', 'c.id', 'k.candidateId')
    .select(['k.id', 'k.candidateId', 'k.health', 'k.formula', 'k.outcome', 'k.createdAt as at', 'c.source'])
    .where((eb) => eb.and({ 'c.workId': workId, 'c.chapterId': chapterId }))
    .orderBy('k.id', 'desc')
    .execute()
  return rows.map(({ outcome, source, ...row }) => ({ ...row, ...outcome, ofDraft: source === 'model' }))
}

/** Writes to the ledger what these reviewers and the local checks made of a candidate, and its health. */
export async function recordJudgments(
  tx: Tx,
  run: Run,
  candidate: CandidateRow,
  asked: readonly ReviewerName[],
): Promise<Standing> {
  const standing = await standingOf(tx, candidate)
  const { reviews, findings, health: score } = standing
  const remarksOf = (judge: string) => findings.filter(({ review }) => review === judge)
  const judges: readonly string[] = judgingReviewers.filter((name) => asked.includes(name))
  const rubric = `formula ${healthFormula}`
  await recordQuality(tx, run, [
    ...reviews
      .filter(({ agent, state }) => judges.includes(agent) && state !== 'running')
      .map(({ agent, state, summary }): NewQuality => ({
        judge: agent,
        remarks: remarksOf(agent),
        score: summary?.score,
        conclusion: state === 'failed' ? state : undefined,
      })),
    { judge: 'local', rubric, remarks: remarksOf('local') },
    { judge: 'health', rubric, remarks: [], conclusion: score === null ? 'failed' : 'scored', score },
  ])
  return standing
}

/** Writes an accept to the ledger, as a run with no calls that says how the text stood then. */
export async function recordAccept(tx: Tx, candidate: CandidateRow, decisionId: string): Promise<void> {
  const { id: candidateId, workId, chapterId } = candidate
  const run = await startRun(tx, { workId, chapterId, candidateId, trigger: 'accept' })
  await recordJudgments(tx, run, candidate, [])
  await endRun(tx, run, null, decisionId)
}
