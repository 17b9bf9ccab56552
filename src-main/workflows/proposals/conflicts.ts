import type { FieldDef } from '@shared/bible/schema'
import type { FieldState } from '@shared/contract/bible'
import type { MemoryChange } from '@shared/contract/proposals'
import type { Session } from '../../store/store'
import { orderOf } from '../../story/manuscript/order'
import { ProjectedMemory } from './projected-memory'
import type { ProposalRow } from './proposals'

/** What the dead do not get, unless memory is wrong about them. */
const fieldsOfTheLiving = new Set(['location', 'goal', 'intent', 'knowledge', 'abilities'])

export const isDeath = (field: string, value: string): boolean => field === 'status' && value === 'dead'

/** What a change of a field, in the chapter at `position`, would replace or contradict in a subject's `state`. */
export function factConflict(
  field: FieldDef,
  op: 'set' | 'add' | 'unset',
  state: readonly FieldState[],
  position: number,
) {
  const valuesOf = (key: string) => state.find((each) => each.field === key)?.values ?? []
  const replaced = op === 'set' ? valuesOf(field.key).at(-1) : undefined
  const dead = valuesOf('status').find((held) => held.value === 'dead' && held.position < position)
  const contradicted =
    (field.settled || replaced?.canon ? replaced : undefined) ??
    (op !== 'unset' && fieldsOfTheLiving.has(field.key) ? dead : undefined)
  const other = contradicted ?? replaced
  return { before: other ? { text: other.text, quote: other.quote } : null, contradicts: contradicted !== undefined }
}

/** A name that someone else bears does not only name an entity: it makes one of the two. */
export function namingOf(memory: ProjectedMemory, change: Extract<MemoryChange, { kind: 'alias' | 'merge' }>) {
  const { roster } = memory.view.known
  const [bearer] = roster.bearersOf(change.name)
  const taken = bearer && !roster.bearersOf(change.entity).some(({ entity }) => entity === bearer.entity)
  return taken ? { change: { ...change, kind: 'merge' as const }, risk: 'high' as const } : undefined
}

/** Holds waiting proposals against memory as it is now, which may have changed since they were made. */
export async function checkConflicts<Row extends ProposalRow>(session: Session, rows: readonly Row[]): Promise<Row[]> {
  let last: { key: string; memory: ProjectedMemory } | undefined
  async function memoryFor({ workId, chapterId, candidateId }: Row): Promise<ProjectedMemory> {
    const key = `${chapterId} ${candidateId ?? ''}`
    if (last?.key === key) return last.memory
    const position = (await orderOf(session, workId)).positionOf(chapterId)
    last = { key, memory: await ProjectedMemory.at(session, workId, position, candidateId === null) }
    return last.memory
  }

  async function weigh(row: Row): Promise<Row> {
    const { change, state } = row
    if (state !== 'pending') return row
    if (change.kind === 'alias') return { ...row, ...namingOf(await memoryFor(row), change) }
    if (change.kind !== 'fact' || !change.entity) return row
    const memory = await memoryFor(row)
    const lens = { sees: ({ key }: FieldDef) => key === change.field || key === 'status', listLimit: 1 }
    const subject = await memory.subject(change.entity, lens)
    const field = memory.view.catalog.field(subject?.type ?? change.entityType, change.field)
    if (!field) return row
    const { before, contradicts } = factConflict(field, change.op, subject?.fields ?? [], memory.view.known.position)
    if (before?.text === change.text) return row
    const grave = contradicts || isDeath(change.field, change.value)
    return { ...row, change: { ...change, before }, risk: grave ? 'high' : row.candidateId ? row.risk : 'low' }
  }
  const weighed: Row[] = []
  for (const row of rows) weighed.push(await weigh(row))
  return weighed
}
