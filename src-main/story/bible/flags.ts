import { sql } from 'kysely'
import type { HandlersOf } from '@shared/contract'
import { found } from '@shared/errors'
import { blocksOf } from '@shared/prose/document'
import { audited } from '../../ledger/audited'
import type { Store, Tx } from '../../store/store'
import { digestRows, digestsOf, tieTo } from '../kinds/digests/digests'
import { assertNameFree, mergeEntity } from '../kinds/entities/entities'
import { indexNewNames } from '../kinds/entities/mentions'
import { rosterOf } from '../kinds/entities/roster'
import { describeMemories } from './describe'
import { maybeProof, storeProofs } from '../memory/evidence'
import { orderOf } from '../manuscript/order'
import { textOf } from '../manuscript/texts'
import { memoryChanged, setRetracted, type MemoryRow } from '../memory/stamps'

async function memoryOf(tx: Tx, workId: string, id: string): Promise<MemoryRow> {
  const row = await tx.db
    .selectFrom('memories')
    .selectAll()
    .where((eb) => eb.and({ id, workId }))
    .executeTakeFirst()
  return found(row, 'memory')
}

/** Ties something flagged to its chapter's text as it is now. */
async function vouch(tx: Tx, row: MemoryRow): Promise<void> {
  const { id, workId, chapterId, evidence } = row
  if (!chapterId) return
  const { doc, plain } = await textOf(tx, { workId, chapterId })
  if (evidence) {
    const proof = maybeProof(blocksOf(doc), evidence.quote)
    await storeProofs(tx, [{ ...row, evidence: { ...evidence, state: 'vouched' }, ...proof }])
  }
  const digest = (await digestRows(tx, chapterId)).find((each) => each.id === id)
  if (digest) await tx.db.updateTable('digests').set(tieTo(plain, digest.text)).where('id', '=', id).execute()
  memoryChanged(tx, [row])
}

async function restore(tx: Tx, { id, kind, workId, retractedAt, ...stamp }: MemoryRow): Promise<void> {
  if (!retractedAt) return
  if (kind === 'merges') {
    // Other merges may have been made since, so this one is checked as a new one.
    const merge = await tx.db
      .selectFrom('merges')
      .select(['entityId', 'intoId'])
      .where('id', '=', id)
      .executeTakeFirstOrThrow()
    return mergeEntity(tx, workId, { ...merge, stamp })
  }
  const named =
    kind === 'entities' || kind === 'aliases'
      ? await tx.db.selectFrom(kind).select('name').where('id', '=', id).executeTakeFirst()
      : undefined
  if (named) assertNameFree(await rosterOf(tx, workId), named.name)
  await setRetracted(tx, workId, [id], false)
  const aliases = (await rosterOf(tx, workId)).byId.get(id)?.aliases ?? []
  await indexNewNames(
    tx,
    workId,
    [...(named ? [named] : []), ...aliases].map(({ name }) => name),
  )
}

/** What the author can do with memory of any kind. */
export function flagHandlers(store: Store): HandlersOf<'memory'> {
  return {
    async 'memory.flagged'({ workId }) {
      const order = await orderOf(store, workId)
      const rows = await store.db
        .selectFrom('memories')
        .select('id')
        .where('workId', '=', workId)
        .where(sql<boolean>`evidence ->> 'state' IN ('check', 'stale')`)
        .where('kind', 'in', ['facts', 'relations', 'events', 'threads', 'threadSteps'])
        .where('retractedAt', 'is', null)
        .execute()
      const digests = [...(await digestsOf(store, workId)).values()].flatMap((digest) =>
        digest && digest.state !== 'intact' ? digest : [],
      )
      const lines = await describeMemories(
        store,
        workId,
        [...rows, ...digests].map(({ id }) => id),
      )
      return lines.filter(({ position }) => order.at(position)).sort((a, b) => a.position - b.position)
    },

    'memory.vouch': audited(store, 'memory.vouch', async (tx, { workId, id }) =>
      vouch(tx, await memoryOf(tx, workId, id)),
    ),

    'memory.setRetracted': audited(store, 'memory.retract', async (tx, { workId, id, retracted }) => {
      const row = await memoryOf(tx, workId, id)
      await (retracted ? setRetracted(tx, workId, [id], true) : restore(tx, row))
    }),
  }
}
