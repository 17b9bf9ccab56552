import { toFailure, type Failure } from '@shared/errors'
import { blocksOf, docFromText, tidyText } from '@shared/prose/document'
import { sameQuote } from '@shared/prose/quotes'
import { reviewerNames, type ReviewerName } from '@shared/reviewers'
import type { Material } from '../../agents/agent'
import type { Brief } from '../../agents/built-in'
import { chainsInForce, panelQuestions, type PanelOptions, type PanelQuestion } from '../../agents/questions'
import type { Panel } from '../../agents/runner'
import { endRun, type Run } from '../../ledger/runs'
import { hashOf } from '../../store/ids'
import type { Session, Tx } from '../../store/store'
import { abandonCheck, candidateOf, move, routeOf, type CandidateRow } from '../../story/candidates/candidates'
import { workOf } from '../../story/manuscript/works'
import { blockHash } from '../../story/memory/evidence'
import { assemble, type Context } from '../context/assemble'
import { assignmentOf, startRunWith } from '../context/assignment'
import { fitContext } from '../context/fitting'
import { otherEntries } from '../context/other-entries'
import { storedMaterials } from '../context/stored'
import { putProposals } from '../proposals/proposals'
import type { Services } from '../services'
import {
  findAgain,
  findingsOf,
  openBlockers,
  passOrReject,
  putFindings,
  subjectOf,
  type Subject,
} from './findings/findings'
import type { NewFinding } from './findings/new-finding'
import { recordCheck, recordJudgments, standingOf, type Standing } from './history'
import { localFindings } from './local/checks'
import { reviewers } from './reviewers'
import type { Changes, Reading, ReviewResult } from './reviewers/reviewer'
import { snapshotOf } from './snapshot'
import { coversText, reviewBy, reviewsAgainst } from './texts-read'

/** Chooses whether a reviewer runs, given its result on this text so far. */
export type Selection = (
  reviewer: ReviewerName,
  earlier: { coversText: boolean; memoryChanged: boolean } | undefined,
) => boolean

interface Check {
  candidate: CandidateRow
  context: Context
  run: Run
  questions: readonly PanelQuestion<Brief>[]
  panel: Panel<Brief>
  economy: boolean
  keepBlockers?: boolean
  /** For the reviewers that are asked only about new sentences. */
  changesFor: ReadonlyMap<ReviewerName, Changes>
}

interface Options {
  wanted: Selection
  /** May refuse the candidate, by throwing, before anything is paid for. */
  admit?: (tx: Tx, candidate: CandidateRow) => Promise<unknown>
  /** A blocking finding that is still open stays, though the review does not find it again. */
  keepBlockers?: boolean
  /** In place of the work's own setting. */
  economy?: boolean
}

/** The first calls of a check. Unless `economy` is given, the work's own setting holds. */
export async function checkQuestions(
  session: Session,
  context: Context,
  chosen: readonly ReviewerName[],
  { economy = context.work.economy, writtenBy }: PanelOptions,
): Promise<PanelQuestion<Brief>[]> {
  const agents = chosen.map((name) => reviewers[name].agent)
  const questionsWith = (more: readonly Material[]) =>
    panelQuestions(session, context.work.id, agents, assignmentOf(context, more), { economy, writtenBy })
  // Only the extractor is shown what the chapter has stored: another reviewer would hold an edit against it.
  const stored = chosen.includes('extractor')
    ? [...(await otherEntries(session, context)), ...(await storedMaterials(session, context.work, context.position))]
    : []
  const [plain, informed] = [await questionsWith([]), stored.length > 0 ? await questionsWith(stored) : []]
  return plain.map((question, at) => (question.agent === 'extractor' ? (informed[at] ?? question) : question))
}

/** Stores what the checks that need no model find in a candidate. */
export async function runLocalChecks(tx: Tx, candidate: CandidateRow): Promise<void> {
  await putFindings(tx, subjectOf(candidate), 'local', await localFindings(tx, candidate, tidyText(candidate.text)))
}

/** Gives those of the wanted reviewers that are switched on and have a model. Without a `memoryHash`, memory counts as changed. */
async function chooserOfReviewers(tx: Tx, candidate: CandidateRow, wanted: Selection) {
  const skipped: readonly ReviewerName[] = (await workOf(tx, candidate.workId)).skippedReviews
  const reviews = await reviewsAgainst(tx, [candidate], candidate.text)
  const isWanted = (reviewer: ReviewerName, memoryHash?: string) => {
    const review = reviewBy(reviews, reviewer)
    return wanted(
      reviewer,
      review && { coversText: coversText(review), memoryChanged: review.memoryHash !== memoryHash },
    )
  }
  const due = reviewerNames.filter((each) => !skipped.includes(each) && isWanted(each))
  const chainOf = due.length > 0 ? await chainsInForce(tx, candidate.workId) : () => []
  const able = due.filter((reviewer) => chainOf(reviewers[reviewer].agent).length > 0)
  return (memoryHash?: string) => able.filter((reviewer) => isWanted(reviewer, memoryHash))
}

/** What is new to a reviewer, if that is its only reason to run, and is little enough to be judged alone. */
async function changesTo(tx: Tx, candidate: CandidateRow, reviewer: ReviewerName, wanted: Selection, hash: string) {
  const { mostChanges } = reviewers[reviewer]
  const review = mostChanges > 0 && reviewBy(await reviewsAgainst(tx, [candidate], candidate.text), reviewer)
  if (!review || review.state !== 'done' || review.summary?.by) return undefined
  const { unread: sentences, summary, memoryHash } = review
  if (sentences.length > mostChanges || wanted(reviewer, { coversText: true, memoryChanged: memoryHash !== hash }))
    return undefined
  const findings = (await findingsOf(tx, candidate.chapterId, candidate.id)).filter(
    (finding) => finding.review === reviewer && findAgain(candidate.text, finding),
  )
  return { sentences, findings, summary, memoryHash }
}

export async function conclude(tx: Tx, candidate: CandidateRow, known?: Standing): Promise<CandidateRow> {
  const standing = known ?? (await standingOf(tx, candidate))
  await recordCheck(tx, candidate, { standing })
  return passOrReject(tx, candidate, standing.findings)
}

/** A reviewer's blocking findings that are still open, and then those of its new ones that do not repeat them. */
async function withOpenBlockers(tx: Tx, candidate: CandidateRow, reviewer: ReviewerName, found: readonly NewFinding[]) {
  const open = (await openBlockers(tx, candidate)).filter(({ review }) => review === reviewer)
  return [...open, ...found.filter(({ quote }) => !open.some((blocker) => sameQuote(blocker.quote, quote)))]
}

async function storeFindings(
  tx: Tx,
  candidate: CandidateRow,
  reviewer: ReviewerName,
  findings: readonly NewFinding[] | undefined,
  keepBlockers: boolean | undefined,
): Promise<void> {
  if (!findings) return
  const all = keepBlockers ? await withOpenBlockers(tx, candidate, reviewer, findings) : findings
  await putFindings(tx, subjectOf(candidate), reviewer, all)
}

/** Stores what a running review came to, and marks it done. */
export async function storeReview(
  tx: Tx,
  candidate: CandidateRow,
  reviewer: ReviewerName,
  { findings, proposals, summary, dropped }: ReviewResult,
  keepBlockers = false,
): Promise<void> {
  await storeFindings(tx, candidate, reviewer, findings, keepBlockers)
  if (proposals) {
    const paragraphs = new Set(blocksOf(docFromText(candidate.text)).map(blockHash))
    await putProposals(tx, candidate, reviewer, proposals, paragraphs)
  }
  await tx.db
    .updateTable('reviews')
    .set({
      state: 'done',
      readIds: [candidate.id],
      summary: JSON.stringify({ ...summary, dropped: dropped.length, leftOut: dropped }),
    })
    .where((eb) => eb.and({ candidateId: candidate.id, agent: reviewer }))
    .execute()
}

/** Runs one reviewer and stores its result, so that it shows without waiting for the others. */
async function runReviewer(
  services: Services,
  { candidate, keepBlockers, changesFor, ...begun }: Check,
  reviewer: ReviewerName,
  signal: AbortSignal,
): Promise<Failure | null> {
  const { store } = services
  const { id: candidateId, workId } = candidate
  const review = (tx: Tx) => tx.db.updateTable('reviews').where((eb) => eb.and({ candidateId, agent: reviewer }))
  const blocks = blocksOf(docFromText(candidate.text))
  // What an earlier review proved stands until this one has ended.
  const showEarly = (read: Reading) =>
    store.write(workId, async (tx) => {
      const { findings = [] } = await read(tx, blocks)
      const proven = findings.filter(({ blocking }) => blocking)
      await storeFindings(tx, candidate, reviewer, proven, true)
    })
  try {
    const changes = changesFor.get(reviewer)
    const read = await reviewers[reviewer].ask({ services, ...begun, changes, showEarly, signal })
    await store.write(workId, async (tx) => storeReview(tx, candidate, reviewer, await read(tx, blocks), keepBlockers))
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
 * Checks a subject with the `wanted` reviewers, in parallel, and leaves it passed or rejected. A reviewer that fails is
 * marked so and blocks nothing. When `signal` stops the check, the candidate is a draft again, with what had come in.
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
    const choose = await chooserOfReviewers(tx, candidate, wanted)
    // An accept with nothing left to ask assembles no context.
    if (choose().length === 0) return { settled: await conclude(tx, candidate) }
    const request = { ...ref, draft: tidyText(candidate.text) }
    const whole = await assemble(tx, request)
    const memoryHash = hashOf(whole.items.map(({ text }) => text).join('\n'))
    const chosen = choose(memoryHash)
    if (chosen.length === 0) return { settled: await conclude(tx, candidate) }

    const changesFor = new Map<ReviewerName, Changes & { memoryHash: string }>()
    for (const reviewer of chosen) {
      const changes = await changesTo(tx, candidate, reviewer, wanted, memoryHash)
      if (changes) changesFor.set(reviewer, changes)
    }
    const running = { state: 'running' as const, readIds: [], failure: null, summary: null }
    // The rest of a text is still held against the memory that it was read with.
    const hashFor = (agent: ReviewerName) => changesFor.get(agent)?.memoryHash ?? memoryHash
    await tx.db
      .insertInto('reviews')
      .values(
        chosen.map((agent) => ({ workId, candidateId: candidate.id, agent, memoryHash: hashFor(agent), ...running })),
      )
      .onConflict((conflict) =>
        conflict
          .columns(['candidateId', 'agent'])
          .doUpdateSet((eb) => ({ ...running, memoryHash: eb.ref('excluded.memoryHash') })),
      )
      .execute()
    const readers = chosen.filter((reviewer) => !changesFor.has(reviewer))
    const { context, questions } = await fitContext(
      tx,
      request,
      (context) => checkQuestions(tx, context, readers, { economy, writtenBy: routeOf(candidate) }),
      (questions) => runner.excessOf(tx, questions),
      whole,
    )
    const run = await startRunWith(tx, 'check', candidate, context)
    const panel = runner.panel(questions, { run, signal })
    const settings = { keepBlockers, changesFor, economy: economy ?? context.work.economy }
    return { ...settings, chosen, candidate, context, run, questions, panel }
  })
  if (begun.settled) return begun.settled

  const { chosen, candidate, run } = begun
  const failures = await Promise.all(chosen.map((reviewer) => runReviewer(services, begun, reviewer, signal)))
  return store.write(workId, async (tx) => {
    const standing = await recordJudgments(tx, run, candidate, chosen)
    await endRun(tx, run, signal.aborted ? toFailure(signal.reason) : (failures.find(Boolean) ?? null))
    return signal.aborted ? abandonCheck(tx, candidate) : conclude(tx, candidate, standing)
  })
}
