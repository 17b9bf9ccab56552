import { threadCode, type Thread } from '@shared/contract/threads'
import { cachedPerWork } from '../../store/cache'
import type { Session } from '../../store/store'
import { orderOf } from '../manuscript/order'
import { inStoryOrder, isStale, showStamp, standing, type Row } from '../stamps'
import { windowOf } from './windows'

/** Each thread with its steps in story order. A step whose quote is gone does not count. */
export const threadLogs = cachedPerWork(['threads'], async (session, workId) => {
  const threads = await standing(session, workId, 'threads')
  const logs = new Map(threads.map((row) => [row.id, { row, log: Array<Row<'threadSteps'>>() }]))
  const steps = (await standing(session, workId, 'threadSteps')).sort(inStoryOrder(await orderOf(session, workId)))
  for (const step of steps) if (!isStale(step)) logs.get(step.threadId)?.log.push(step)
  return logs
})

const ends = ({ step }: Row<'threadSteps'>): boolean => step === 'closed' || step === 'abandoned'

/** The threads as they stand after the chapter at `position`; with `openOnly`, less the closed ones. */
export async function boardAfter(
  session: Session,
  workId: string,
  position: number,
  openOnly = false,
): Promise<Thread[]> {
  const order = await orderOf(session, workId)
  const reached = ({ chapterId }: { chapterId: string | null }) => order.positionOf(chapterId) <= position
  const logs = await threadLogs(session, workId)
  const board: Thread[] = []

  for (const { row, log } of logs.values()) {
    const closed = log.some((step) => ends(step) && reached(step))
    if (!reached(row) || (closed && openOnly)) continue
    let due: Thread['due'] = null
    const steps: Thread['steps'] = []
    for (const each of log.filter(reached)) {
      const window = windowOf(order, each)
      if (window) due = { from: order.pointAt(window[0]), to: order.pointAt(window[1]) }
      const { id, position: at, quote } = showStamp(order, each)
      if (each.step !== 'scheduled') steps.push({ id, kind: each.step, note: each.note, at: order.pointAt(at), quote })
    }
    const touched = steps.some(({ kind }) => kind === 'touched')
    const status = closed ? 'closed' : due && position > due.to.position ? 'overdue' : touched ? 'partial' : 'open'
    const { id, position: at, quote, state } = showStamp(order, row)
    const { title, note, payoff, importance, entityIds } = row
    const needs = row.needs.filter((needed) => logs.has(needed))
    const planted = at > 0 ? order.pointAt(at) : null
    board.push({
      id,
      code: threadCode(row.serial),
      title,
      note,
      payoff,
      importance,
      status,
      planted,
      quote,
      state,
      due,
      entityIds,
      needs,
      steps,
    })
  }
  return board
}
