import type { Args } from '@shared/contract'
import type { SuggestedOf } from '@shared/contract/suggestions'
import { found, FubiError } from '@shared/errors'
import { recordRuling } from '../../../ledger/decisions'
import type { Tx } from '../../../store/store'
import { rosterAsOf } from '../../../story/kinds/entities/roster'
import { orderOf } from '../../../story/manuscript/order'
import { addRule } from '../../../story/rules/rules'
import { plantThread } from '../../../story/kinds/threads/threads'
import { conflictsOf } from './conflicts'
import { enterEntities } from './enter-entities'
import { enterPlan, meetsOwnTitle, onlyNew } from './enter-plans'
import {
  addSuggestions,
  isInBook,
  placeOf,
  suggestionRows,
  type FiledSuggestion,
  type NewSuggestion,
  type SuggestionRow,
} from './suggestions'

const farthestDue = 100_000

export async function chosenRows(tx: Tx, workId: string, ids: string[], state: SuggestionRow['state'] = 'pending') {
  const order = await orderOf(tx, workId)
  const rows = (await suggestionRows(tx, workId).where('s.id', 'in', ids).execute()).filter((row) =>
    isInBook(order, row),
  )
  found(rows.length === new Set(ids).size ? rows : null, 'suggestion')
  const other = rows.find((row) => row.state !== state)
  if (other) throw new FubiError('already_decided', `This suggestion is ${other.state}.`)
  tx.changed('suggestions')
  return rows
}

export async function rule(tx: Tx, kind: 'confirm' | 'decline', row: SuggestionRow, rationale = ''): Promise<string> {
  const { chapterId } = placeOf(await orderOf(tx, row.workId), row)
  const decisionId = await recordRuling(tx, kind, { workId: row.workId, subjectId: row.id, chapterId }, { rationale })
  const state = kind === 'confirm' ? 'confirmed' : 'declined'
  await tx.db.updateTable('suggestions').set({ state, decisionId }).where('id', '=', row.id).execute()
  return decisionId
}

export function dueOf({ suggested: item }: SuggestionRow, position: number): [number, number] | null {
  if (item.kind !== 'thread' || !item.dueIn) return null
  const bounds = item.dueIn.map((offset) => Math.min(farthestDue, Math.max(1, position + Math.round(offset))))
  return [Math.min(...bounds), Math.max(...bounds)]
}

async function enterThread(tx: Tx, row: SuggestionRow, { kind, entities, dueIn, ...thread }: SuggestedOf<'thread'>) {
  const { workId, decisionId } = row
  const known = await rosterAsOf(tx, { workId })
  const { position } = placeOf(known.order, row)
  const chapterId = known.order.at(Math.min(position, known.order.chapters.length))?.id ?? null
  const entityIds = entities.flatMap((name) => known.called(name)?.id ?? [])
  const due = dueOf(row, position) ?? undefined
  await plantThread(tx, workId, { ...thread, entityIds, due }, { chapterId, source: 'author', decisionId })
}

const slotOf = ({ batchId, suggested, chapterId, chapterOffset, volumeId }: SuggestionRow) =>
  suggested.kind === 'plan' && [batchId, suggested.part, chapterId, chapterOffset, volumeId].join()

const entitiesIn = (rows: readonly SuggestionRow[]) =>
  rows.flatMap(({ suggested: item, decisionId }) => (item.kind === 'entity' ? { item, decisionId } : []))

async function assertAcknowledged(tx: Tx, rows: readonly FiledSuggestion[], acknowledged: readonly string[]) {
  const names = new Set<string>()
  for (const row of rows) {
    if (row.suggested.kind !== 'entity') continue
    const { name } = row.suggested
    if (names.has(name) && row.source !== 'notes')
      throw new FubiError('name_taken', `"${name}" is ticked twice. Rename one, or leave it.`, { name })
    names.add(name)
    if (acknowledged.includes(row.id) || (await conflictsOf(tx, row)).length === 0) continue
    throw new FubiError('conflict_unseen', `"${name}" has a conflict, which must be acknowledged.`, { name })
  }
}

/** The one way from a suggestion into the work. */
export async function confirm(
  tx: Tx,
  { workId, ids, acknowledged, retitling, rationale }: Args<'suggestions.confirm'>,
) {
  const rows = await chosenRows(tx, workId, ids)
  await assertAcknowledged(tx, rows, acknowledged)
  const batchIds = [...new Set(rows.map(({ batchId }) => batchId))]
  const others = await suggestionRows(tx, workId)
    .where('batchId', 'in', batchIds)
    .where('s.id', 'not in', ids)
    .execute()
  // Asked before any is ruled on, since a title counts as a model's by the plans that have been taken.
  const keepingTitles = new Set<string>()
  for (const row of rows) if (!retitling.includes(row.id) && (await meetsOwnTitle(tx, row))) keepingTitles.add(row.id)
  for (const row of rows) row.decisionId = await rule(tx, 'confirm', row, rationale)
  const slots = new Set(rows.map(slotOf))
  for (const other of others)
    if (other.state === 'pending' && slotOf(other) && slots.has(slotOf(other))) await rule(tx, 'decline', other)

  await enterEntities(tx, workId, entitiesIn(rows), entitiesIn(others.filter(({ state }) => state === 'confirmed')))
  const introduced: NewSuggestion[] = []
  for (const row of rows) {
    const { suggested: item, decisionId } = row
    if (item.kind === 'rule') await addRule(tx, workId, { text: item.text, source: 'proposal' })
    if (item.kind !== 'plan') continue
    await enterPlan(tx, row, keepingTitles.has(row.id) ? { ...item, title: '' } : item, found(decisionId, 'decision'))
    const { position } = placeOf(await orderOf(tx, workId), row)
    introduced.push(...item.introduces.map((each) => ({ item: each, position })))
  }
  // Threads come last, since the plans may have made the chapters that plant them.
  for (const row of rows) if (row.suggested.kind === 'thread') await enterThread(tx, row, row.suggested)
  if (introduced.length > 0) await addSuggestions(tx, workId, { source: 'plan' }, await onlyNew(tx, workId, introduced))
}
