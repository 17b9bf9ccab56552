import type { Args, Output } from '@shared/contract'
import { FubiError, misuse } from '@shared/errors'
import { decisionOfCommand, recordDecision } from '../../ledger/decisions'
import type { Session, Tx } from '../../store/store'
import {
  assertTargetUnchanged,
  candidateOf,
  docOfDraft,
  move,
  moveOthers,
  type CandidateRow,
} from '../../story/candidates/candidates'
import { setStatus } from '../../story/manuscript/chapters'
import { assertUnlocked, replaceText } from '../../story/manuscript/editing'
import { orderOf } from '../../story/manuscript/order'
import { textOf, type StoredText } from '../../story/manuscript/texts'
import { keepVersion } from '../../story/manuscript/versions'
import { planOf } from '../../story/outline/plans'
import { checkConflicts } from '../proposals/conflicts'
import { isTicked, proposalsOf, setProposalState } from '../proposals/proposals'
import { confirmUnder } from '../proposals/rulings'
import type { Services } from '../services'
import { check, type Selection } from './check'
import { dismiss } from './findings/dismissals'
import { openBlockers, passOrReject } from './findings/findings'
import { recordAccept, recordCheck } from './history'
import { reviewers } from './reviewers'
import { coversText, reviewStatus } from './texts-read'

type Command = Args<'review.accept'>
type Accepted = Output<'review.accept'>

const beforeAccept: Selection = (name, earlier) => !earlier || (!earlier.coversText && reviewers[name].againOnAccept)

/**
 * Returns the text that the candidate would replace. Throws if that has changed since the candidate was made, or if the
 * chapter is published and the accept would do more than confirm proposals.
 */
async function admit(tx: Tx, candidate: CandidateRow): Promise<StoredText> {
  const proposes = (await proposalsOf(tx, candidate.id)).some(({ state }) => state === 'pending')
  if (candidate.source !== 'snapshot' || !proposes) await assertUnlocked(tx, candidate)
  const current = await textOf(tx, candidate)
  assertTargetUnchanged(candidate, current)
  return current
}

/** What was done for an accepted text, and what was not. */
async function acceptResult(session: Session, decisionId: string, candidate: CandidateRow): Promise<Accepted> {
  const { reviews, unchecked } = await reviewStatus(session, candidate)
  return {
    decisionId,
    candidateId: candidate.id,
    unchecked,
    readForMemory: reviews.some((review) => review.agent === 'extractor' && coversText(review)),
    failure: reviews.find(({ agent, failure }) => failure && reviewers[agent].againOnAccept)?.failure ?? null,
  }
}

/** Throws `blocked` while a blocking finding is open, unless the author accepts anyway, which dismisses them. */
async function clearBlockers(
  tx: Tx,
  candidate: CandidateRow,
  { anyway, seen, rationale }: Command,
): Promise<CandidateRow> {
  const blockers = await openBlockers(tx, candidate)
  const count = blockers.length
  if (count === 0) return candidate
  const unseen = seen && blockers.some(({ review, quote }) => review !== 'local' && !seen.includes(quote))
  if (!anyway || unseen) {
    const message = `Blocking findings are still open (${count}). Fix or dismiss them, or accept anyway.`
    throw new FubiError('blocked', message, { count })
  }
  await dismiss(tx, candidate, blockers, rationale || 'accepted anyway')
  await recordCheck(tx, candidate, { ruling: true })
  return passOrReject(tx, candidate)
}

/** Writes text, version, attribution, decision, digest, proposals and thread steps: all or nothing. */
async function commit(tx: Tx, candidateId: string, command: Command): Promise<Accepted> {
  const { workId, chapterId, commandId, rationale } = command
  const checked = await candidateOf(tx, { workId, chapterId, candidateId })
  const current = await admit(tx, checked)
  const candidate = await clearBlockers(tx, checked, command)
  await moveOthers(tx, candidate, 'archived')
  await moveOthers(tx, candidate, 'superseded')
  await move(tx, candidate, 'accepted')

  const planId = (await planOf(tx, candidate)).id
  const decisionId = await recordDecision(tx, 'accept', candidate, { commandId, rationale, planId })
  await recordAccept(tx, candidate, decisionId)
  const replaced = candidate.source === 'model' ? JSON.stringify(current.doc) : null
  const { status } = (await orderOf(tx, workId)).get(chapterId)
  const wasAccepted = status === 'accepted' || status === 'published'
  await tx.db
    .insertInto('accepts')
    .values({ decisionId, workId, candidateId, chapterIds: [chapterId], replaced, wasAccepted })
    .execute()
  if (candidate.source === 'model') await replaceText(tx, current, docOfDraft(candidate), 'accept', decisionId)
  else await keepVersion(tx, current, 'accept', decisionId)
  if (status !== 'published') await setStatus(tx, chapterId, 'accepted')

  // A proposal that is neither ticked nor turned down goes on waiting.
  const pending = (await checkConflicts(tx, await proposalsOf(tx, candidateId))).filter(
    ({ state }) => state === 'pending',
  )
  const declined = pending.filter(({ tick }) => tick === false)
  await confirmUnder(tx, workId, pending.filter(isTicked), decisionId)
  await setProposalState(tx, declined, 'declined', decisionId)
  return acceptResult(tx, decisionId, candidate)
}

async function acceptOnce(services: Services, command: Command): Promise<Accepted> {
  const { store, activities } = services
  const { workId, chapterId, commandId, offline } = command
  const earlier = await decisionOfCommand(store, workId, commandId)
  if (earlier?.chapterId === chapterId)
    return acceptResult(store, earlier.decisionId, await candidateOf(store, { workId, ...earlier }))
  if (earlier) throw misuse('This command id has been used for another chapter.')

  if (offline) await activities.stop(chapterId)
  return activities.run(chapterId, async (signal) => {
    const wanted = offline ? () => false : beforeAccept
    const { id } = await check(services, command, { wanted, admit, keepBlockers: true }, signal)
    signal.throwIfAborted()
    return store.write(workId, (tx) => commit(tx, id, command))
  })
}

/** Checks a text if need be, and accepts it. A command that is sent again, even while it runs, gets the first one's answer. */
export function acceptHandler(services: Services): (command: Command) => Promise<Accepted> {
  const running = new Map<string, Promise<Accepted>>()
  return (command) => {
    const key = `${command.chapterId}/${command.commandId}`
    const result = running.get(key) ?? acceptOnce(services, command).finally(() => running.delete(key))
    running.set(key, result)
    return result
  }
}
