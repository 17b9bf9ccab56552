import type { Args, Output } from '@shared/contract'
import { FubiError, misuse } from '@shared/errors'
import { decisionOfCommand, recordDecision } from '../../ledger/decisions'
import type { Tx } from '../../store/store'
import { setStatus } from '../../story/manuscript/chapters'
import { assertUnlocked, replaceText } from '../../story/manuscript/editing'
import { orderOf } from '../../story/manuscript/order'
import { textOf, type StoredText } from '../../story/manuscript/texts'
import { keepVersion } from '../../story/manuscript/versions'
import { planOf } from '../../story/outline/plans'
import {
  assertTargetUnchanged,
  candidateOf,
  docOfDraft,
  move,
  moveOthers,
  type CandidateRow,
} from '../candidates/candidates'
import { recordAccept } from '../ledger/judgments'
import { isTicked, proposalsOf, setProposalState } from '../proposals/proposals'
import { remember } from '../proposals/remember'
import { againstMemory } from '../proposals/standoff'
import type { Services } from '../services'
import { check, type Selection } from './check'
import { checkSteps } from './checkers'
import { setDismissed } from './dismissals'
import { openBlockers, settle } from './findings'
import { recordCheck } from './history'

type Command = Args<'review.accept'>
type Accepted = Output<'review.accept'>

/** Text that was never checked is checked. After an edit, only what proposes memory reads the final text again. */
const beforeAccept: Selection = (checker, earlier) =>
  !earlier || (earlier.carried && checkSteps[checker].agent.writes.length > 0)

/** Returns the text that the candidate would replace. */
async function admit(tx: Tx, candidate: CandidateRow): Promise<StoredText> {
  await assertUnlocked(tx, candidate)
  const current = await textOf(tx, candidate)
  assertTargetUnchanged(candidate, current)
  return current
}

async function clearBlockers(
  tx: Tx,
  candidate: CandidateRow,
  { anyway, seen, rationale }: Command,
): Promise<CandidateRow> {
  const blockers = await openBlockers(tx, candidate.id)
  const count = blockers.length
  if (count === 0) return candidate
  const unseen = seen && blockers.some(({ review, quote }) => review !== 'local' && !seen.includes(quote))
  if (!anyway || unseen) {
    const message = `Blocking findings are still open (${count}). Fix or dismiss them, or accept anyway.`
    throw new FubiError('blocked', message, { count })
  }
  await setDismissed(tx, candidate, blockers, rationale || 'accepted anyway')
  await recordCheck(tx, candidate, { ruling: true })
  return settle(tx, candidate)
}

/** Text, version, attribution, decision, digest, proposals and thread steps: all or nothing. */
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
  const wasAccepted = (await orderOf(tx, workId)).get(chapterId).status === 'accepted'
  await tx.db
    .insertInto('accepts')
    .values({ decisionId, workId, candidateId, chapterIds: [chapterId], replaced, wasAccepted })
    .execute()
  let text = current
  if (candidate.source === 'model') text = await replaceText(tx, current, docOfDraft(candidate), 'accept', decisionId)
  else await keepVersion(tx, current, 'accept', decisionId)
  await setStatus(tx, chapterId, 'accepted')

  // A proposal that is neither ticked nor turned down goes on waiting.
  const pending = (await againstMemory(tx, await proposalsOf(tx, candidateId))).filter(
    ({ state }) => state === 'pending',
  )
  const declined = pending.filter(({ tick }) => tick === false)
  await remember(tx, text, pending.filter(isTicked), decisionId)
  await setProposalState(tx, declined, 'declined')
  return { decisionId, candidateId }
}

async function acceptOnce(services: Services, command: Command): Promise<Accepted> {
  const { store, activities } = services
  const { workId, chapterId, commandId, offline } = command
  const earlier = await decisionOfCommand(store, workId, commandId)
  if (earlier?.chapterId === chapterId) return { decisionId: earlier.decisionId, candidateId: earlier.candidateId }
  if (earlier) throw misuse('This command id has been used for another chapter.')

  if (offline) await activities.stop(chapterId)
  return activities.run(chapterId, async (signal) => {
    const { id } = await check(services, command, { wanted: offline ? () => false : beforeAccept, admit }, signal)
    signal.throwIfAborted()
    return store.write(workId, (tx) => commit(tx, id, command))
  })
}

/** The accept handler. A command that is sent again, even while it runs, gets the first one's answer. */
export function acceptor(services: Services): (command: Command) => Promise<Accepted> {
  const running = new Map<string, Promise<Accepted>>()
  return (command) => {
    const key = `${command.chapterId}/${command.commandId}`
    const result = running.get(key) ?? acceptOnce(services, command).finally(() => running.delete(key))
    running.set(key, result)
    return result
  }
}
