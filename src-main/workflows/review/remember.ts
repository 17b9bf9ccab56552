import type { MemoryChange } from '@shared/contract/proposals'
import { found } from '@shared/errors'
import { blocksOf } from '@shared/prose/document'
import { wordsOnly } from '@shared/prose/quotes'
import type { Tx } from '../../store/store'
import { addDigest } from '../../story/bible/digests'
import { addEntities, restamp } from '../../story/bible/entities'
import { subjectColumns } from '../../story/bible/fact-log'
import { rosterAfter, type KnownRoster } from '../../story/bible/roster'
import { ensureType } from '../../story/bible/schemas'
import { proofOf, setProof } from '../../story/evidence'
import { orderOf } from '../../story/manuscript/order'
import type { StoredText } from '../../story/manuscript/texts'
import {
  isStale,
  memoryChanged,
  record,
  setRetracted,
  standingIn,
  type MemoryRow,
  type NewMemory,
  type Stamp,
} from '../../story/stamps'
import { addStep, plantThread } from '../../story/threads/threads'
import { setProposalState, type ProposalRow } from './proposals'

interface Stamped {
  change: MemoryChange
  stamp: Stamp
}

/** The entities that a change cannot do without, each as a name and a type. */
function subjectsOf(change: MemoryChange): [string, string][] {
  if (change.kind === 'entity') return [[change.name, change.type]]
  if (change.kind === 'fact' && change.entity) return [[change.entity, change.entityType]]
  return change.kind === 'relation' ? [change.from, change.to].map((name) => [name, 'character']) : []
}

/** Makes sure that each entity which the changes speak of is known by this chapter, from its earliest quote. */
async function introduce(tx: Tx, workId: string, known: KnownRoster, changes: readonly Stamped[]): Promise<void> {
  const wanted = new Map<string, NewMemory<'entities'>>()
  for (const { change, stamp } of changes) {
    for (const [name, type] of subjectsOf(change).filter(([name]) => !known.called(name))) {
      const earlier = wanted.get(name)
      const first = earlier && (earlier.stamp.place ?? 0) < (stamp.place ?? 0) ? earlier.stamp : stamp
      wanted.set(name, { name, type: earlier && change.kind !== 'entity' ? earlier.type : type, stamp: first })
    }
  }
  const fresh: NewMemory<'entities'>[] = []
  for (const entity of wanted.values()) {
    const later = known.roster.bearersOf(entity.name)[0]?.entity
    if (later?.name === entity.name) await restamp(tx, later.id, entity.stamp)
    else fresh.push(entity)
  }
  await addEntities(tx, workId, fresh)
}

async function write(tx: Tx, text: StoredText, known: KnownRoster, { change, stamp }: Stamped): Promise<unknown> {
  const { workId } = text
  const idOf = (name: string) => found(known.called(name), 'entity').id
  const idsOf = (names: string[]) => names.flatMap((name) => known.called(name)?.id ?? [])
  switch (change.kind) {
    case 'digest':
      return addDigest(tx, text, change.text, stamp)
    case 'entity': {
      const fact = {
        ...subjectColumns(idOf(change.name)),
        field: 'description',
        op: 'set' as const,
        value: change.description,
        stamp,
      }
      return record(tx, workId, 'facts', change.description ? [fact] : [])
    }
    case 'fact': {
      const { entity, field, op, value } = change
      return record(tx, workId, 'facts', [
        { ...subjectColumns(entity ? idOf(entity) : 'work'), field, op, value, stamp },
      ])
    }
    case 'relation': {
      const [fromId, toId, type] = [
        idOf(change.from),
        idOf(change.to),
        await ensureType(tx, workId, 'relation', change.type),
      ]
      return record(
        tx,
        workId,
        'relations',
        fromId === toId ? [] : [{ fromId, toId, type, ended: change.ended, fieldValues: '{}', stamp }],
      )
    }
    case 'event': {
      const { title, time, consequence } = change
      const fieldValues = JSON.stringify({ time: time || undefined, consequence: consequence || undefined })
      return record(tx, workId, 'events', [
        { type: 'event', title, entityIds: idsOf(change.entities), fieldValues, stamp },
      ])
    }
    case 'thread': {
      const { title, note, importance } = change
      const stale = (await standingIn(tx, text.chapterId, 'threads')).find(
        (row) => isStale(row) && wordsOnly(row.title) === wordsOnly(title),
      )
      if (stale && stamp.evidence) {
        memoryChanged(tx, [stale])
        return setProof(tx, stale, { evidence: stamp.evidence, place: stamp.place ?? null })
      }
      return plantThread(tx, workId, { title, note, importance, entityIds: idsOf(change.entities) }, stamp)
    }
    case 'step':
      return addStep(tx, workId, { threadId: change.threadId, step: change.step, note: change.note }, stamp)
  }
}

/** Retracts the chapter's stale facts and steps that a new reading has answered, so that they stop asking for a look. */
async function retireStale(tx: Tx, { workId, chapterId }: StoredText, decisionId: string): Promise<void> {
  const answered = <Stamped extends MemoryRow>(rows: Stamped[], same: (stale: Stamped, fresh: Stamped) => boolean) =>
    rows.filter((row) => isStale(row) && rows.some((fresh) => fresh.decisionId === decisionId && same(row, fresh)))
  const rows = [
    ...answered(
      await standingIn(tx, chapterId, 'facts'),
      (a, b) => a.entityId === b.entityId && a.field === b.field && (b.op === 'set' || a.value === b.value),
    ),
    ...answered(
      await standingIn(tx, chapterId, 'threadSteps'),
      (a, b) => a.threadId === b.threadId && a.step === b.step,
    ),
  ]
  if (rows.length > 0)
    await setRetracted(
      tx,
      workId,
      rows.map(({ id }) => id),
      true,
    )
}

/** Writes proposals into memory, stamped with their chapter. One whose quote is not in `text` fails them all. */
export async function remember(
  tx: Tx,
  text: StoredText,
  proposals: readonly ProposalRow[],
  decisionId: string,
): Promise<void> {
  const { workId, chapterId } = text
  const blocks = blocksOf(text.doc)
  const changes = proposals.map(({ change, quote }): Stamped => ({
    change,
    stamp: { chapterId, source: 'proposal', decisionId, ...(quote !== null && proofOf(blocks, quote)) },
  }))
  const { position } = (await orderOf(tx, workId)).get(chapterId)
  await introduce(tx, workId, await rosterAfter(tx, workId, position), changes)
  const known = await rosterAfter(tx, workId, position)
  for (const change of changes) await write(tx, text, known, change)
  await retireStale(tx, text, decisionId)
  await setProposalState(tx, proposals, 'confirmed')
  tx.changed('review', chapterId)
}
