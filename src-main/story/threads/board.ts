import type { Thread } from '@shared/contract/threads'
import { threadCode } from '@shared/vocabulary'
import { cachedPerWork } from '../../store/cache'
import type { Session } from '../../store/store'
import { orderOf } from '../manuscript/order'
import { windowOf } from './windows'

const threadsOf = cachedPerWork(['threads'], async ({ db }, workId) => {
  const threads = await db.selectFrom('threads').selectAll().where('workId', '=', workId).orderBy('serial').execute()
  const steps = await db.selectFrom('threadSteps').selectAll().where('workId', '=', workId).orderBy('seq').execute()
  const links = await db.selectFrom('threadEntities').selectAll().where('workId', '=', workId).execute()
  const byId = new Map(threads.map((row) => [row.id, { ...row, steps: steps.slice(0, 0), entityIds: Array<string>() }]))
  for (const step of steps) byId.get(step.threadId)?.steps.push(step)
  for (const link of links) byId.get(link.threadId)?.entityIds.push(link.entityId)
  return [...byId.values()]
})

function statusOf({ steps, due }: Pick<Thread, 'steps' | 'due'>, position: number): Thread['status'] {
  if (steps.some(({ kind }) => kind === 'closed')) return 'closed'
  if (due && position > due.to.position) return 'overdue'
  return steps.length > 0 ? 'partial' : 'open'
}

/** The threads as they stand after the chapter at `position`. A step whose quote is gone does not count. */
export async function boardAfter(session: Session, workId: string, position: number): Promise<Thread[]> {
  const order = await orderOf(session, workId)
  const reached = ({ chapterId }: { chapterId: string | null }) => order.positionOf(chapterId) <= position
  const pointOf = (chapterId: string) => order.pointAt(order.positionOf(chapterId))

  return (await threadsOf(session, workId)).filter(reached).map((row) => {
    const window = windowOf(order, row)
    const due = window && { from: order.pointAt(window[0]), to: order.pointAt(window[1]) }
    const steps = row.steps
      .filter((step) => reached(step) && step.evidence?.state !== 'stale')
      .map(({ kind, note, chapterId, evidence }) => ({
        kind,
        note,
        at: pointOf(chapterId),
        quote: evidence?.quote ?? null,
      }))
      .sort((a, b) => a.at.position - b.at.position)
    const { id, title, note, importance, entityIds, evidence } = row
    return {
      ...{ id, code: threadCode(row.serial), title, note, importance, entityIds, due, steps },
      status: statusOf({ steps, due }, position),
      planted: row.chapterId === null ? null : pointOf(row.chapterId),
      quote: evidence && evidence.state !== 'stale' ? evidence.quote : null,
    }
  })
}
