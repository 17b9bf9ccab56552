import { isDeepStrictEqual } from 'node:util'
import type { Output } from '@shared/contract'
import { chapterPace } from '@shared/contract/pace'
import { checkers, type Outcome } from '@shared/contract/review'
import { healthFormula, healthOf } from '@shared/health'
import { tidyText } from '@shared/prose/document'
import { clip } from '@shared/prose/text'
import { hashOf, newId } from '../../store/ids'
import type { Session, Tx } from '../../store/store'
import type { ChapterRef } from '../../story/manuscript/texts'
import type { CandidateRow } from '../../story/candidates/candidates'
import { findingsOf } from './findings'
import { coversText, reviewBy, reviewStatus, type ReviewOfText } from './texts-read'

declare module '../../store/json-columns' {
  interface JsonColumns {
    outcome: Outcome
  }
}

async function outcomeOf(session: Session, candidateId: string, reviews: readonly ReviewOfText[]): Promise<Outcome> {
  const those = (holds: (review: ReviewOfText) => boolean) =>
    checkers.filter((checker) => reviews.some((review) => review.agent === checker && holds(review)))
  const findings = (await findingsOf(session, candidateId)).map(({ review, kind, blocking, quote, state }) => ({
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
export async function recordCheck(tx: Tx, candidate: CandidateRow, { ruling = false } = {}): Promise<void> {
  const { id: candidateId, workId } = candidate
  const { reviews, unchecked } = await reviewStatus(tx, candidate)
  const outcome = await outcomeOf(tx, candidateId, reviews)
  const last = await tx.db
    .selectFrom('checks')
    .select(['id', 'outcome'])
    .where('candidateId', '=', candidateId)
    .orderBy('id', 'desc')
    .executeTakeFirst()
  if (isDeepStrictEqual(last?.outcome, outcome)) return
  const health = unchecked ? null : healthOf(outcome.findings, outcome.score)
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
  tx.changed('review', candidate.chapterId)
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
