import type { Card } from '@shared/contract/bible'
import { newId } from '../../store/ids'
import type { Evidence } from '../../store/json-columns'
import { inBatches, type Session, type Tx } from '../../store/store'
import { stampColumns, type Stamp } from '../evidence'
import { orderOf } from '../manuscript/order'
import { isProtagonist, type Entity, type KnownRoster } from './roster'

export interface FieldChange {
  field: string
  op: 'set' | 'add' | 'unset'
  value: string | null
}

export interface NewFact extends FieldChange {
  entityId: string
  stamp: Stamp
}

export async function addFacts(tx: Tx, workId: string, facts: readonly NewFact[]): Promise<void> {
  const rows = facts.map(({ stamp, ...fact }) => ({ id: newId('fact'), workId, ...fact, ...stampColumns(stamp) }))
  for (const batch of inBatches(rows)) await tx.db.insertInto('facts').values(batch).execute()
  if (rows.length > 0) tx.changed('facts')
}

export interface DatedFact extends FieldChange {
  position: number
  seq: number
  evidence: Evidence | null
}

/** A fact with no quote speaks for its whole chapter, and so comes last in it. */
const placeOf = ({ evidence }: DatedFact): number => evidence?.place ?? Number.MAX_SAFE_INTEGER

/** One entity's state: its facts, folded by chapter, then place in the text, then sequence. */
export function foldFacts(facts: readonly DatedFact[]): Card['fields'] {
  const state = new Map<string, Card['fields'][number]['values']>()
  const ordered = facts.toSorted((a, b) => a.position - b.position || placeOf(a) - placeOf(b) || a.seq - b.seq)
  for (const { field, op, value, evidence, position } of ordered) {
    const kept = op === 'set' || value === null ? [] : (state.get(field) ?? []).filter((each) => each.value !== value)
    // A stale fact leaves its field unknown: the value that it replaced does not come back.
    const holds = op !== 'unset' && value !== null && evidence?.state !== 'stale'
    state.set(field, holds ? [...kept, { value, position, quote: evidence?.quote ?? null }] : kept)
  }
  return Array.from(state, ([field, values]) => ({ field, values })).filter(({ values }) => values.length > 0)
}

/** The entities' cards, as they stand at the point that `known` has reached. */
export async function cardsOf(
  session: Session,
  workId: string,
  known: KnownRoster,
  entities: readonly Entity[],
): Promise<Card[]> {
  const order = await orderOf(session, workId)
  const rows = await session.db
    .selectFrom('facts')
    .select(['entityId', 'field', 'op', 'value', 'chapterId', 'seq', 'evidence'])
    .where((eb) => eb('entityId', '=', eb.fn.any(eb.val(entities.map(({ id }) => id)))))
    .execute()
  const logs = new Map<string, DatedFact[]>(entities.map(({ id }) => [id, []]))
  for (const row of rows) {
    const position = order.positionOf(row.chapterId)
    if (position <= known.position) logs.get(row.entityId)?.push({ ...row, position })
  }
  return entities.map((entity) => ({
    id: entity.id,
    name: entity.name,
    type: entity.type,
    protagonist: isProtagonist(entity),
    aliases: known.aliasesOf(entity),
    fields: foldFacts(logs.get(entity.id) ?? []),
  }))
}
