import type { Thread } from '@shared/contract/threads'
import { threadCode } from '@shared/vocabulary'
import { newId } from '../../store/ids'
import type { Tx } from '../../store/store'
import { stampColumns, type Stamp } from '../evidence'
import { orderOf } from '../manuscript/order'
import { windowColumns, type Window } from './windows'

interface NewThread extends Pick<Thread, 'title' | 'note' | 'importance' | 'entityIds'> {
  /** Positions, which may lie past the last chapter. */
  due?: Window
}

export async function plantThread(
  tx: Tx,
  workId: string,
  { due, entityIds, ...thread }: NewThread,
  stamp: Stamp,
): Promise<{ id: string; code: string }> {
  const id = newId('thread')
  const window = due && windowColumns(await orderOf(tx, workId), due)
  const { serial } = await tx.db
    .insertInto('threads')
    .values((eb) => ({
      ...{ id, workId, ...thread, ...window, ...stampColumns(stamp) },
      serial: eb
        .selectFrom('threads')
        .select((eb) => eb(eb.fn.coalesce(eb.fn.max('serial'), eb.lit(0)), '+', 1).as('next'))
        .where('workId', '=', workId),
    }))
    .returning('serial')
    .executeTakeFirstOrThrow()
  const links = [...new Set(entityIds)].map((entityId) => ({ workId, threadId: id, entityId }))
  if (links.length > 0) await tx.db.insertInto('threadEntities').values(links).execute()
  tx.changed('threads')
  return { id, code: threadCode(serial) }
}

export async function addStep(
  tx: Tx,
  workId: string,
  step: { threadId: string; kind: 'touched' | 'closed'; note: string },
  stamp: Stamp & { chapterId: string },
): Promise<void> {
  await tx.db
    .insertInto('threadSteps')
    .values({ id: newId('step'), workId, ...step, ...stampColumns(stamp), chapterId: stamp.chapterId })
    .execute()
  tx.changed('threads')
}
