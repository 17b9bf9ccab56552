import type { MemoryChange } from '@shared/contract/proposals'
import { found } from '@shared/errors'
import type { Tx } from '../../store/store'
import { tieTo } from '../../story/kinds/digests/digests'
import { subjectColumns } from '../../story/kinds/facts/fact-log'
import { ensureType } from '../../story/memory/schemas'
import {
  isStale,
  record,
  setRetracted,
  standingIn,
  type MemoryRow,
  type NewMemory,
  type Stamp,
} from '../../story/memory/stamps'
import { writeNames, rostersOf } from './write-names'
import { writeThreads } from './write-threads'

/** A change with the stamp that it gets. One that was suggested has no evidence, and may have no chapter. */
export interface Stamped {
  change: MemoryChange
  stamp: Stamp
  /** Its names mean whoever is called so at this position. */
  position: number
  /** For a digest, the text of its chapter. */
  plain?: string
  /** For a thread, its payoff window as positions. */
  due?: [number, number]
  /** It comes from reading the finished book, and so no accept can be undone with it. */
  inBulk?: boolean
}

async function writeRecords(tx: Tx, workId: string, changes: readonly Stamped[]): Promise<void> {
  const knownAt = await rostersOf(tx, workId)
  const idsOf = (names: string[], position: number) => names.flatMap((name) => knownAt(position).called(name)?.id ?? [])
  const digests: NewMemory<'digests'>[] = []
  const facts: NewMemory<'facts'>[] = []
  const relations: NewMemory<'relations'>[] = []
  const events: NewMemory<'events'>[] = []
  const types = new Map<string, string>()

  for (const { change, stamp, position, plain = '' } of changes) {
    const idOf = (name: string) => found(idsOf([name], position)[0], 'entity')
    if (change.kind === 'digest') {
      digests.push({ text: change.text, ...tieTo(plain, change.text, change.basis), stamp })
    } else if (change.kind === 'entity' && change.description) {
      const about = subjectColumns(idOf(change.name))
      facts.push({ ...about, field: 'description', op: 'set', value: change.description, stamp })
    } else if (change.kind === 'fact') {
      const { entity, field, op, value } = change
      facts.push({ ...subjectColumns(entity ? idOf(entity) : 'work'), field, op, value, stamp })
    } else if (change.kind === 'relation') {
      const [fromId, toId] = [idOf(change.from), idOf(change.to)]
      const type = types.get(change.type) ?? (await ensureType(tx, workId, 'relation', change.type))
      types.set(change.type, type)
      if (fromId !== toId) relations.push({ fromId, toId, type, ended: change.ended, fieldValues: '{}', stamp })
    } else if (change.kind === 'event') {
      const { title, time, consequence } = change
      const fieldValues = JSON.stringify({ time: time || undefined, consequence: consequence || undefined })
      events.push({ type: 'event', title, entityIds: idsOf(change.entities, position), fieldValues, stamp })
    }
  }
  await record(tx, workId, 'digests', digests)
  await record(tx, workId, 'facts', facts)
  await record(tx, workId, 'relations', relations)
  await record(tx, workId, 'events', events)
  await writeThreads(tx, workId, changes, idsOf)
}

/** Retracts the chapter's stale facts and steps that a new reading has answered, so that they stop asking for a look. */
async function retireStale(
  tx: Tx,
  workId: string,
  chapterId: string,
  decisionIds: ReadonlySet<unknown>,
): Promise<void> {
  const answered = <Stamped extends MemoryRow>(rows: Stamped[], same: (stale: Stamped, fresh: Stamped) => boolean) =>
    rows.filter((row) => isStale(row) && rows.some((fresh) => decisionIds.has(fresh.decisionId) && same(row, fresh)))
  const ids = [
    ...answered(
      await standingIn(tx, chapterId, 'facts'),
      (a, b) => a.entityId === b.entityId && a.field === b.field && (b.op === 'set' || a.value === b.value),
    ),
    ...answered(
      await standingIn(tx, chapterId, 'threadSteps'),
      (a, b) => a.threadId === b.threadId && a.step === b.step,
    ),
  ].map(({ id }) => id)
  if (ids.length > 0) await setRetracted(tx, workId, ids, true)
}

/** The one way from a confirmed change into memory. The changes come in story order. */
export async function writeChanges(tx: Tx, workId: string, changes: readonly Stamped[]): Promise<void> {
  if (changes.length === 0) return
  const quoting = new Set(changes.flatMap(({ stamp }) => (stamp.evidence && stamp.chapterId) ?? []))
  const withStale = await tx.db
    .selectFrom('memories')
    .select('chapterId')
    .distinct()
    .where((eb) => eb('chapterId', '=', eb.fn.any(eb.val([...quoting]))))
    .where((eb) => eb(eb.ref('evidence', '->>').key('state'), '=', 'stale'))
    .execute()
  await writeNames(tx, workId, changes)
  await writeRecords(tx, workId, changes)
  const decisionIds = new Set(changes.map(({ stamp }) => stamp.decisionId))
  for (const { chapterId } of withStale) if (chapterId) await retireStale(tx, workId, chapterId, decisionIds)
}
