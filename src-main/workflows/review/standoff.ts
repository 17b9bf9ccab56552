import type { FieldDef } from '@shared/bible/schema'
import type { FieldState } from '@shared/contract/bible'
import type { Session } from '../../store/store'
import { rosterAfter } from '../../story/bible/roster'
import { everything, viewOf } from '../../story/bible/view'
import { orderOf } from '../../story/manuscript/order'
import type { ProposalRow } from './proposals'

/** What the dead do not get, unless memory is wrong about them. */
const fieldsOfTheLiving = new Set(['location', 'goal', 'intent', 'knowledge', 'abilities'])

/** What a change of a field, in the chapter at `position`, would replace or contradict in a subject's `state`. */
export function standoff(field: FieldDef, op: 'set' | 'add' | 'unset', state: readonly FieldState[], position: number) {
  const valuesOf = (key: string) => state.find((each) => each.field === key)?.values ?? []
  const replaced = op === 'set' ? valuesOf(field.key).at(-1) : undefined
  const dead = valuesOf('status').find((held) => held.value === 'dead' && held.position < position)
  const contradicted =
    (field.settled || replaced?.canon ? replaced : undefined) ??
    (op !== 'unset' && fieldsOfTheLiving.has(field.key) ? dead : undefined)
  const other = contradicted ?? replaced
  return { before: other ? { text: other.text, quote: other.quote } : null, contradicts: contradicted !== undefined }
}

/** Holds waiting proposals against memory as it is now, which may have changed since they were made. */
export async function againstMemory<Row extends ProposalRow>(session: Session, rows: readonly Row[]): Promise<Row[]> {
  async function weigh(row: Row): Promise<Row> {
    const { workId, chapterId, change, state } = row
    if (state !== 'pending' || change.kind !== 'fact' || !change.entity) return row
    const position = (await orderOf(session, workId)).positionOf(chapterId)
    const view = await viewOf(session, workId, await rosterAfter(session, workId, position))
    const entity = view.known.called(change.entity)
    const [card] = await view.cards(entity ? [entity] : [], everything)
    const field = card && view.catalog.field(card.type, change.field)
    if (!field) return row
    const { before, contradicts } = standoff(field, change.op, card.fields, position)
    return before?.text === change.text
      ? row
      : { ...row, change: { ...change, before }, risk: contradicts ? 'high' : row.risk }
  }
  const weighed: Row[] = []
  for (const row of rows) weighed.push(await weigh(row))
  return weighed
}
