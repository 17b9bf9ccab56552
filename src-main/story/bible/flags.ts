import { sql } from 'kysely'
import type { HandlersOf } from '@shared/contract'
import type { Checklist } from '@shared/contract/memory'
import { found } from '@shared/errors'
import { blocksOf } from '@shared/prose/document'
import { audited } from '../../ledger/audited'
import type { Session, Store, Tx } from '../../store/store'
import { allKinds, kindOf } from '../kinds'
import { orderOf } from '../manuscript/order'
import { textOf } from '../manuscript/texts'
import { maybeProof, storeProofs } from '../memory/evidence'
import { inStoryOrder, rowsById, setRetracted, showStamp, standing } from '../memory/stamps'
import { describeMemories } from './describe'

const memoryOf = async (tx: Tx, workId: string, id: string) => found((await rowsById(tx, workId, [id]))[0], 'memory')

/** The ids of the standing memory that edits of the text have put in doubt. */
async function flaggedIds(session: Session, workId: string): Promise<string[]> {
  const quoting = allKinds.filter(({ flagged }) => flagged === 'byQuote').map(({ table }) => table)
  const rows = await session.db
    .selectFrom('memories')
    .select('id')
    .where('workId', '=', workId)
    .where(sql<boolean>`evidence ->> 'state' IN ('check', 'stale')`)
    .where('kind', 'in', quoting)
    .where('retractedAt', 'is', null)
    .execute()
  const ids = [rows.map(({ id }) => id)]
  for (const { flagged } of allKinds) if (typeof flagged === 'object') ids.push(await flagged.list(session, workId))
  return ids.flat()
}

/** Ties something flagged to its chapter's text as it is now. */
async function vouch(tx: Tx, { workId, id }: { workId: string; id: string }): Promise<void> {
  const row = await memoryOf(tx, workId, id)
  const { chapterId, evidence } = row
  if (!chapterId) return
  const { doc, plain } = await textOf(tx, { workId, chapterId })
  if (evidence) {
    await kindOf(row.kind).beforeVouch?.(tx, row)
    const proof = maybeProof(blocksOf(doc), evidence.quote)
    await storeProofs(tx, [{ ...row, evidence: { ...evidence, state: 'vouched' }, ...proof }])
  }
  const { flagged } = kindOf(row.kind)
  if (typeof flagged === 'object' && !row.retractedAt) await flagged.vouch(tx, row, plain)
}

/** What the author can do with memory of any kind. */
export function flagHandlers(store: Store): HandlersOf<'memory'> {
  return {
    async 'memory.flagged'({ workId }) {
      const order = await orderOf(store, workId)
      const lines = await describeMemories(store, workId, await flaggedIds(store, workId))
      return lines.filter(({ position }) => order.at(position)).sort((a, b) => a.position - b.position)
    },

    'memory.vouch': audited(store, 'memory.vouch', vouch),

    'memory.setRetracted': audited(store, 'memory.retract', async (tx, { workId, id, retracted }) => {
      const row = await memoryOf(tx, workId, id)
      const { restore } = kindOf(row.kind)
      if (!retracted && !row.retractedAt) return
      await (!retracted && restore ? restore(tx, row) : setRetracted(tx, workId, [id], retracted))
    }),
  }
}

export function checklistHandlers(store: Store): HandlersOf<'checklists'> {
  return {
    async 'checklists.list'({ workId }) {
      const order = await orderOf(store, workId)
      const items = (await standing(store, workId, 'checklistItems')).filter(({ chapterId }) => order.has(chapterId))
      const facts = await describeMemories(store, workId, [...new Set(items.map(({ factId }) => factId))].reverse())
      items.sort(inStoryOrder(order))
      return facts.map((fact): Checklist => ({
        fact,
        items: items
          .filter(({ factId }) => factId === fact.id)
          .map((item) => ({ ...showStamp(order, item), done: item.done })),
      }))
    },
    'checklists.tick': ({ workId, id, done }) =>
      store.write(workId, async (tx) => {
        await tx.db
          .updateTable('checklistItems')
          .set({ done })
          .where((eb) => eb.and({ id, workId }))
          .execute()
      }),
  }
}
