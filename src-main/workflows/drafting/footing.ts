import { sql } from 'kysely'
import type { Output } from '@shared/contract'
import { groupBy } from '@shared/group-by'
import type { Session, Tx } from '../../store/store'
import { orderOf } from '../../story/manuscript/order'
import type { ChapterRef } from '../../story/manuscript/texts'
import { seriesDrafts } from '../context/stand-ins'
import { footingOf } from './drafts'

/** The drafts of a series whose previous chapter is no longer what they were written on. */
export async function shakenDrafts(session: Session, workId: string): Promise<Output<'drafts.shaken'>> {
  const order = await orderOf(session, workId)
  const rows = await seriesDrafts(session)
    .select(['chapterId', 'steering', 'state'])
    .where('workId', '=', workId)
    .execute()
  const shaken: Output<'drafts.shaken'> = []
  for (const [chapterId, drafts] of groupBy(rows, (row) => row.chapterId)) {
    if (!order.has(chapterId)) continue
    const footing = await footingOf(session, { workId, chapterId })
    for (const { id, steering, state } of drafts) {
      if (steering?.builtOn !== footing) shaken.push({ chapterId, candidateId: id, taken: state === 'merged' })
    }
  }
  return shaken
}

export async function steadyDrafts(tx: Tx, ref: ChapterRef): Promise<void> {
  const builtOn = await footingOf(tx, ref)
  await tx.db
    .updateTable('candidates')
    .set({ steering: sql`steering || ${JSON.stringify({ builtOn })}::jsonb` })
    .where('id', 'in', seriesDrafts(tx).where('chapterId', '=', ref.chapterId))
    .execute()
  tx.changed('candidates', ref.chapterId)
}
