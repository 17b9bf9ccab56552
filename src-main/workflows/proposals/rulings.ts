import { found, FubiError, invalid } from '@shared/errors'
import { groupBy } from '@shared/group-by'
import { recordDecision, recordRuling } from '../../ledger/decisions'
import type { Tx } from '../../store/store'
import { orderOf } from '../../story/manuscript/order'
import { addSuggestions, onlyNew, placeOf, suggestionRows } from './batches'
import { checkConflicts } from './conflicts'
import {
  isFromChapter,
  isInBook,
  setProposalState,
  suggesting,
  type ChapterProposal,
  type ProposalRow,
} from './proposals'
import { waitingOf } from './waiting'
import { wouldReplaceOwnTitle } from './write-plans'
import { writeProposals } from './writer'

// What the author can do with proposals, wherever they came from: confirm, decline, and take a decline back.

export interface Choice {
  workId: string
  ids: readonly string[]
  /** If given, they must all be of this chapter. */
  chapterId?: string
}

/** The chosen proposals. Throws unless each of them is in the book and in this state. */
export async function chosenRows(
  tx: Tx,
  { workId, ids, chapterId }: Choice,
  state: ProposalRow['state'] = 'pending',
): Promise<ProposalRow[]> {
  const rows = await tx.db
    .selectFrom('proposals as p')
    .leftJoin('proposalBatches as b', 'b.id', 'p.batchId')
    .selectAll('p')
    .select('b.source')
    .where('p.workId', '=', workId)
    .where('p.id', 'in', ids)
    .where((eb) => eb.and({ 'p.chapterId': chapterId }))
    .where(isInBook)
    .orderBy('p.batchId')
    .orderBy('p.id')
    .$castTo<ProposalRow>()
    .execute()
  found(rows.length === new Set(ids).size ? rows : null, 'proposal')
  const other = rows.find((row) => row.state !== state)
  if (other) throw new FubiError('already_decided', `This proposal is ${other.state}.`)
  return rows
}

/**
 * Puts a ruling in the ledger and on the rows, and returns them. Each suggestion has a decision of its own; those from
 * a chapter share one with the others of the same reading.
 */
async function rule(tx: Tx, kind: 'confirm' | 'decline', rows: readonly ProposalRow[], rationale = '') {
  async function decide(row: ProposalRow): Promise<string> {
    const { id, workId, candidateId, runId } = row
    if (kind === 'confirm' && isFromChapter(row) && candidateId)
      return recordDecision(tx, kind, { id: candidateId, workId, chapterId: row.chapterId }, { rationale })
    const { chapterId } = isFromChapter(row) ? row : placeOf(await orderOf(tx, workId), row)
    return recordRuling(tx, kind, { workId, subjectId: runId ?? id, chapterId }, { rationale })
  }
  const ruled = new Map<string, ProposalRow>()
  const state = kind === 'confirm' ? 'confirmed' : 'declined'
  for (const own of groupBy(rows, (row) => `${row.candidateId ?? row.runId ?? row.id} ${row.chapterId}`).values()) {
    const decisionId = await decide(found(own[0], 'proposal'))
    for (const row of await setProposalState(tx, own, state, decisionId)) ruled.set(row.id, row)
  }
  return rows.map((row) => ruled.get(row.id) ?? row)
}

/** Confirms proposals as part of a decision that has been recorded already, such as an accept. */
export async function confirmUnder(tx: Tx, workId: string, rows: readonly ProposalRow[], decisionId: string) {
  await writeProposals(tx, workId, await setProposalState(tx, rows, 'confirmed', decisionId))
}

async function assertConfirmable(
  tx: Tx,
  workId: string,
  rows: readonly ProposalRow[],
  acknowledged: readonly string[],
) {
  for (const { id, chapterId } of rows.filter(isFromChapter))
    if (!(await waitingOf(tx, workId)).byChapter.get(chapterId)?.some((row) => row.id === id))
      throw invalid('not_accepted', 'Accept the chapter first.')

  const names = new Set<string>()
  for (const { id, change, source, conflicts } of suggesting('entity', rows)) {
    const { name } = change
    if (names.has(name) && source !== 'notes')
      throw new FubiError('name_taken', `"${name}" is ticked twice. Rename one, or leave it.`, { name })
    names.add(name)
    if (conflicts.length > 0 && !acknowledged.includes(id))
      throw new FubiError('conflict_unseen', `"${name}" has a conflict, which must be acknowledged.`, { name })
  }
}

/** Plans of one batch that have the same slot are wordings of one thing, of which the author takes one. */
const slotOf = ({ batchId, change, chapterId, chapterOffset, volumeId }: ProposalRow) =>
  change.kind === 'plan' && [batchId, change.part, chapterId, chapterOffset, volumeId].join()

export interface Confirmation extends Choice {
  /** Those whose conflicts the author has read. */
  acknowledged?: readonly string[]
  /** The plans that may replace a title that the author wrote. */
  retitling?: readonly string[]
  rationale?: string
}

/** All or nothing. A plan's rivals are declined, and what it introduces is suggested in turn. */
export async function confirm(tx: Tx, { acknowledged = [], retitling = [], rationale, ...choice }: Confirmation) {
  const { workId } = choice
  const rows = await checkConflicts(tx, await chosenRows(tx, choice))
  await assertConfirmable(tx, workId, rows, acknowledged)
  const plans = suggesting('plan', rows)
  for (const plan of plans)
    if (!retitling.includes(plan.id) && (await wouldReplaceOwnTitle(tx, plan))) plan.change.title = ''
  await writeProposals(tx, workId, await rule(tx, 'confirm', rows, rationale))
  if (plans.length === 0) return

  const slots = new Set(plans.map(slotOf))
  const pending = await suggestionRows(tx, workId).where('state', '=', 'pending').execute()
  await rule(
    tx,
    'decline',
    pending.filter((row) => slots.has(slotOf(row))),
  )
  const order = await orderOf(tx, workId)
  const introduced = plans.flatMap((plan) =>
    plan.change.introduces.map((item) => ({ item, position: placeOf(order, plan).position })),
  )
  if (introduced.length > 0) await addSuggestions(tx, workId, { source: 'plan' }, await onlyNew(tx, workId, introduced))
}

/** Checks waiting proposals against memory again, and stores each risk that has changed. */
export async function recheckRisks(tx: Tx, rows: readonly ChapterProposal[]): Promise<ChapterProposal[]> {
  const checked = await checkConflicts(tx, rows)
  for (const { id, risk, change } of checked.filter(({ risk }, at) => risk !== rows[at]?.risk)) {
    await tx.db
      .updateTable('proposals')
      .set({ risk, change: JSON.stringify(change) })
      .where('id', '=', id)
      .execute()
  }
  return checked
}

/** The "no" is also kept as the proposal's tick, which a later reading of its chapter inherits. */
export async function decline(tx: Tx, workId: string, rows: readonly ProposalRow[], rationale?: string): Promise<void> {
  if (rows.length === 0) return
  const ids = rows.map(({ id }) => id)
  await tx.db.updateTable('proposals').set({ tick: false }).where('id', 'in', ids).execute()
  await rule(tx, 'decline', rows, rationale)

  // A death that is turned down no longer stands against what the living did afterwards.
  const names = rows.flatMap(({ change, risk }) => (risk === 'high' && change.kind === 'fact' && change.entity) || [])
  if (names.length === 0) return
  const waiting = await waitingOf(tx, workId)
  await recheckRisks(
    tx,
    [...new Set(names)].flatMap((name) => waiting.about(name)).filter(({ risk }) => risk === 'high'),
  )
}

export async function reopen(tx: Tx, choice: Choice): Promise<void> {
  const rows = await chosenRows(tx, choice, 'declined')
  await tx.db.updateTable('proposals').set({ tick: null }).where('id', 'in', choice.ids).execute()
  await setProposalState(tx, rows, 'pending')
}
