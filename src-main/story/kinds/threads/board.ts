import { threadCode, type Thread } from '@shared/contract/threads'
import { derived } from '../../../store/derived'
import type { Session } from '../../../store/store'
import { orderOf, type ChapterOrder } from '../../manuscript/order'
import { inStoryOrder, isStale, showStamp, type Row } from '../../memory/stamps'
import { keptStanding } from '../../memory/standing-cache'
import { windowOf } from './windows'

interface ThreadLog {
  row: Row<'threads'>
  log: Row<'threadSteps'>[]
  /** The first step that closes or abandons it. */
  end?: Row<'threadSteps'>
}

const logsOf = derived(
  (threads: readonly Row<'threads'>[], steps: readonly Row<'threadSteps'>[], order: ChapterOrder) => {
    const logs = new Map(threads.map((row): [string, ThreadLog] => [row.id, { row, log: [] }]))
    for (const each of steps.toSorted(inStoryOrder(order))) {
      const thread = logs.get(each.threadId)
      if (!thread || isStale(each)) continue
      thread.log.push(each)
      if (each.step === 'closed' || each.step === 'abandoned') thread.end ??= each
    }
    return logs
  },
)

/** Each thread with its steps in story order. A step whose quote is gone does not count. */
export const threadLogs = async (session: Session, workId: string) =>
  logsOf(
    await keptStanding(session, workId, 'threads'),
    await keptStanding(session, workId, 'threadSteps'),
    await orderOf(session, workId),
  )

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

  for (const { row, log, end } of logs.values()) {
    const closed = end && reached(end)
    if ((closed && openOnly) || !reached(row)) continue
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
