import { checkers, type Checker } from '@shared/contract/review'
import { toFailure, type Failure } from '@shared/errors'
import { blocksOf, docFromText, tidyText } from '@shared/prose/document'
import type { Brief } from '../../agents/built-in'
import type { PanelQuestion } from '../../agents/questions'
import type { Panel } from '../../agents/runner'

import { endRun, type Run } from '../../ledger/runs'
import { hashOf } from '../../store/ids'
import type { Tx } from '../../store/store'
import { blockHash } from '../../story/memory/evidence'
import type { ChapterRef } from '../../story/manuscript/texts'
import { workOf } from '../../story/manuscript/works'
import { abandonCheck, candidateOf, move, routeOf, type CandidateRow } from '../../story/candidates/candidates'
import { assemble, type Context } from '../context/assemble'
import { startRunWith } from '../context/assignment'
import { fitContext } from '../context/fitting'
import { recordJudgments } from './judgments'
import type { Services } from '../services'
import { checkQuestions, checkSteps } from './checkers'
import { putFindings, settle, withOpenBlockers } from './findings'
import { recordCheck } from './history'
import { runLocalChecks } from './local-checks'
import { putProposals } from '../proposals/proposals'
import { recordDropped } from './reading'
import { snapshotOf } from './snapshot'
import { coversText, reviewBy, reviewsAgainst } from './texts-read'

/** A draft, or with no `candidateId` the chapter's own text. */
export interface Subject extends ChapterRef {
  candidateId?: string
}

/** Chooses whether a checker runs, given its result on this text so far. */
export type Selection = (
  checker: Checker,
  earlier: { coversText: boolean; memoryChanged: boolean } | undefined,
) => boolean

interface Check {
  candidate: CandidateRow
  context: Context
  run: Run
  questions: readonly PanelQuestion<Brief>[]
  panel: Panel<Brief>
  keepBlockers?: boolean
}

interface Options {
  wanted: Selection
  admit?: (tx: Tx, candidate: CandidateRow) => Promise<unknown>
  /** A blocking finding that is still open stays, though the review does not find it again. */
  keepBlockers?: boolean
  /** In place of the work's own setting. */
  economy?: boolean
}

/** Without a `memoryHash`, memory is taken to have changed. */
async function chooseCheckers(
  { runner }: Services,
  tx: Tx,
  candidate: CandidateRow,
  wanted: Selection,
  memoryHash?: string,
): Promise<Checker[]> {
  const skipped: readonly Checker[] = (await workOf(tx, candidate.workId)).skippedReviews
  const reviews = await reviewsAgainst(tx, [candidate], candidate.text)
  const chosen: Checker[] = []
  for (const checker of checkers) {
    const review = reviewBy(reviews, checker)
    const earlier = review && { coversText: coversText(review), memoryChanged: review.memoryHash !== memoryHash }
    if (skipped.includes(checker) || !wanted(checker, earlier)) continue
    if (await runner.canRun(checkSteps[checker].agent, candidate.workId)) chosen.push(checker)
  }
  return chosen
}

async function conclude(tx: Tx, candidate: CandidateRow): Promise<CandidateRow> {
  await recordCheck(tx, candidate)
  return settle(tx, candidate)
}

/** Runs one checker and stores its result, so that it shows without waiting for the others. */
async function runChecker(
  services: Services,
  { candidate, keepBlockers, ...begun }: Check,
  checker: Checker,
  signal: AbortSignal,
): Promise<Failure | null> {
  const { store } = services
  const { id: candidateId, workId, chapterId } = candidate
  const review = (tx: Tx) => {
    tx.changed('review', chapterId)
    return tx.db.updateTable('reviews').where((eb) => eb.and({ candidateId, agent: checker }))
  }
  try {
    const read = await checkSteps[checker].ask({ services, ...begun, signal })
    await store.write(workId, async (tx) => {
      const blocks = blocksOf(docFromText(candidate.text))
      const { findings, proposals, summary, dropped } = await read(tx, blocks)
      if (findings && checker !== 'extractor') {
        const all = keepBlockers ? await withOpenBlockers(tx, candidateId, checker, findings) : findings
        await putFindings(tx, candidate, checker, all)
      }
      if (proposals) await putProposals(tx, candidate, checker, proposals, new Set(blocks.map(blockHash)))
      await recordDropped(tx, begun.run, checker, dropped)
      await review(tx)
        .set({
          state: 'done',
          readIds: [candidateId],
          summary: JSON.stringify({ ...summary, dropped: dropped.length }),
        })
        .execute()
    })
    return null
  } catch (error) {
    const failure = toFailure(error)
    if (signal.aborted) return failure
    await store.write(workId, (tx) =>
      review(tx)
        .set({ state: 'failed', failure: JSON.stringify(failure) })
        .execute(),
    )
    return failure
  }
}

/**
 * Checks a subject with the `wanted` checkers, in parallel, and leaves it passed or rejected. A checker that fails is
 * marked so and blocks nothing. When `signal` stops the check, the candidate is a draft again, with what had come in.
 * `admit` may refuse the candidate before anything is paid for.
 */
export async function check(
  services: Services,
  { workId, chapterId, candidateId }: Subject,
  { wanted, admit, keepBlockers, economy }: Options,
  signal: AbortSignal,
): Promise<CandidateRow> {
  const { store, runner } = services
  const ref = { workId, chapterId }
  const begun = await store.write(workId, async (tx) => {
    const subject = candidateId ? await candidateOf(tx, { ...ref, candidateId }) : await snapshotOf(tx, ref)
    const candidate = await move(tx, subject, 'checking')
    await admit?.(tx, candidate)
    await runLocalChecks(tx, candidate)
    // An accept with nothing left to ask assembles no context.
    if ((await chooseCheckers(services, tx, candidate, wanted)).length === 0)
      return { settled: await conclude(tx, candidate) }
    const request = { ...ref, draft: tidyText(candidate.text) }
    const whole = await assemble(tx, request)
    const memoryHash = hashOf(whole.items.map(({ text }) => text).join('\n'))
    const chosen = await chooseCheckers(services, tx, candidate, wanted, memoryHash)
    if (chosen.length === 0) return { settled: await conclude(tx, candidate) }

    const running = { state: 'running' as const, readIds: [], memoryHash, failure: null, summary: null }
    await tx.db
      .insertInto('reviews')
      .values(chosen.map((agent) => ({ workId, candidateId: candidate.id, agent, ...running })))
      .onConflict((conflict) => conflict.columns(['candidateId', 'agent']).doUpdateSet(running))
      .execute()
    const { context, questions } = await fitContext(
      tx,
      request,
      (context) => checkQuestions(tx, context, chosen, { economy, writtenBy: routeOf(candidate) }),
      (questions) => runner.excessOf(tx, questions),
      whole,
    )
    const run = await startRunWith(tx, 'check', candidate, context)
    return { chosen, keepBlockers, candidate, context, run, questions, panel: runner.panel(questions, { run, signal }) }
  })
  if (begun.settled) return begun.settled

  const { chosen, candidate, run } = begun
  const failures = await Promise.all(chosen.map((checker) => runChecker(services, begun, checker, signal)))
  return store.write(workId, async (tx) => {
    await recordJudgments(tx, run, candidate, chosen)
    await endRun(tx, run, signal.aborted ? toFailure(signal.reason) : (failures.find(Boolean) ?? null))
    return signal.aborted ? abandonCheck(tx, candidate) : conclude(tx, candidate)
  })
}
