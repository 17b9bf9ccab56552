import { isDeepStrictEqual } from 'node:util'
import { fieldDef } from '@shared/bible/schema'
import type { Args } from '@shared/contract'
import { revisedPart, type LeftOut, type MemoryChange } from '@shared/contract/proposals'
import { found, misuse } from '@shared/errors'
import type { Tx } from '../../store/store'
import { candidateOf } from '../../story/candidates/candidates'
import { checkedValue } from '../../story/kinds/facts/facts'
import { orderOf } from '../../story/manuscript/order'
import { authorsStamp } from '../../story/memory/evidence'
import { catalogOf, saveField } from '../../story/memory/schemas'
import { isFromChapter } from './proposals'
import { chosenRows } from './rulings'
import { writeChanges } from './write-memory'

// Where the author overrules a reading: by rewording what it proposed, or by keeping what was left out of it.

type Revision = Args<'proposals.revise'>

async function revised(tx: Tx, change: MemoryChange, { workId, text, amount, total }: Revision): Promise<MemoryChange> {
  if (change.kind === 'tally')
    return {
      ...change,
      amount: amount === undefined ? change.amount : amount,
      total: total === undefined ? change.total : total,
    }
  if (change.kind === 'day') return { ...change, day: total ?? change.day }
  if (text === undefined) throw misuse('This proposal is revised with `text`.')
  if (change.kind === 'retype') return { ...change, type: text, typeLabel: text }
  if (change.kind !== 'fact') return { ...change, [revisedPart(change)]: text }
  const field = found((await catalogOf(tx, workId)).field(change.entityType, change.field), 'field')
  return { ...change, value: await checkedValue(tx, workId, field, text), text, newcomerType: undefined }
}

export async function reviseProposal(tx: Tx, revision: Revision): Promise<void> {
  const { workId, chapterId, proposalId } = revision
  const row = found((await chosenRows(tx, { workId, chapterId, ids: [proposalId] })).find(isFromChapter), 'proposal')
  const change = JSON.stringify(await revised(tx, row.change, revision))
  await tx.db.updateTable('proposals').set({ change, tick: true }).where('id', '=', proposalId).execute()
}

/** It has no quote that the text bears out, so it enters memory as the author's own word. */
export async function keepLeftOut(tx: Tx, { change, ...subject }: Args<'proposals.keep'>): Promise<void> {
  const { id: candidateId, workId } = await candidateOf(tx, subject)
  const reviews = await tx.db
    .selectFrom('reviews')
    .select(['agent', 'summary'])
    .where('candidateId', '=', candidateId)
    .execute()
  const isKept = (each: LeftOut) => isDeepStrictEqual(each.change, JSON.parse(JSON.stringify(change)))
  const { agent, summary } = found(
    reviews.find(({ summary }) => summary?.leftOut?.some(isKept)),
    'entry that was left out',
  )
  const leftOut = summary?.leftOut?.filter((each) => !isKept(each)) ?? []
  await tx.db
    .updateTable('reviews')
    .set({ summary: JSON.stringify({ ...summary, leftOut, dropped: leftOut.length }) })
    .where((eb) => eb.and({ candidateId, agent }))
    .execute()

  if (change.kind === 'fact' && !(await catalogOf(tx, workId)).field(change.entityType, change.field))
    await saveField(tx, workId, change.entityType, fieldDef.parse({ key: change.field, label: change.label }))
  const { position } = (await orderOf(tx, workId)).get(subject.chapterId)
  await writeChanges(tx, workId, [{ change, position, stamp: await authorsStamp(tx, workId, subject.chapterId) }])
}
