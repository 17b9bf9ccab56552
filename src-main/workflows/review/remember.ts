import type { MemoryChange } from '@shared/contract/proposals'
import { found } from '@shared/errors'
import { blocksOf } from '@shared/prose/document'
import type { Tx } from '../../store/store'
import { addDigest } from '../../story/bible/digests'
import { addEntities, introduceEarlier, type NewEntity } from '../../story/bible/entities'
import { addFacts, type NewFact } from '../../story/bible/facts'
import { rosterAfter, rosterOf } from '../../story/bible/roster'
import { evidenceFor, type Stamp } from '../../story/evidence'
import { orderOf } from '../../story/manuscript/order'
import type { StoredText } from '../../story/manuscript/texts'
import { addStep, plantThread } from '../../story/threads/threads'
import { setProposalState, type ProposalRow } from './proposals'

interface Stamped {
  change: MemoryChange
  stamp: Stamp & { chapterId: string }
}

/** Makes sure that each entity which the changes speak of is known by this chapter. */
async function introduce(tx: Tx, workId: string, position: number, changes: readonly Stamped[]): Promise<void> {
  const roster = await rosterOf(tx, workId)
  const known = await rosterAfter(tx, workId, position)
  const wanted = new Map<string, NewEntity>()
  for (const { change, stamp } of changes) {
    if (change.kind === 'entity') wanted.set(change.name, { name: change.name, type: change.type, stamp })
    if (change.kind === 'fact' && !wanted.has(change.entity)) {
      wanted.set(change.entity, { name: change.entity, type: change.entityType, stamp })
    }
  }
  const fresh: NewEntity[] = []
  for (const entity of wanted.values()) {
    if (known.called(entity.name)) continue
    const later = roster.entities.find(({ name }) => name === entity.name)
    if (later) await introduceEarlier(tx, later.id, entity.stamp)
    else fresh.push(entity)
  }
  await addEntities(tx, workId, fresh)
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
  const changes = proposals.map(({ change, quote }): Stamped => {
    const evidence = quote === null ? null : evidenceFor(blocks, quote)
    return { change, stamp: { chapterId, source: 'proposal', decisionId, evidence } }
  })
  const position = (await orderOf(tx, workId)).positionOf(chapterId)
  await introduce(tx, workId, position, changes)
  const known = await rosterAfter(tx, workId, position)
  const idOf = (name: string) => found(known.called(name), 'entity').id

  const facts: NewFact[] = []
  for (const { change, stamp } of changes) {
    switch (change.kind) {
      case 'digest':
        await addDigest(tx, text, change.text, stamp)
        break
      case 'entity':
        if (!change.description) break
        facts.push({ entityId: idOf(change.name), field: 'description', op: 'set', value: change.description, stamp })
        break
      case 'fact':
        facts.push({ entityId: idOf(change.entity), field: change.field, op: change.op, value: change.value, stamp })
        break
      case 'thread': {
        const entityIds = change.entities.flatMap((name) => known.called(name)?.id ?? [])
        await plantThread(
          tx,
          workId,
          { title: change.title, note: change.note, importance: change.importance, entityIds },
          stamp,
        )
        break
      }
      case 'step':
        await addStep(tx, workId, { threadId: change.threadId, kind: change.step, note: change.note }, stamp)
    }
  }
  await addFacts(tx, workId, facts)
  await setProposalState(tx, proposals, 'confirmed')
  tx.changed('review', chapterId)
}
