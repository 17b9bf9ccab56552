import type { Thread } from '@shared/contract/threads'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { dotted } from '../../ui/words'

/** A thread's payoff window, cut to the chapters that are shown. An overdue one runs on to the next chapter to write. */
export interface PayoffWindow {
  thread: Thread
  from: number
  to: number
  late: boolean
  lane: number
}

const mostLanes = 8
const mostChips = 4

/** The payoff windows of open threads from position `first` on, each given a lane of the chart beside the outline. */
export function useWindows(first: number): PayoffWindow[] {
  const { workId, chapters, finishedTo } = useWork()
  const threads = useRead('threads.board', { workId, asOf: chapters.at(-1)?.id }).data ?? []
  const next = finishedTo + 1
  // The overdue share the first lane, so that a backlog does not crowd out what is coming.
  const laneEnds = [Infinity]
  return threads
    .flatMap((thread) => {
      const { due, status } = thread
      if (!due || status === 'closed') return []
      const to = Math.max(due.to.position, next)
      return to < first ? [] : { thread, from: Math.max(due.from.position, first), to, late: due.to.position < next }
    })
    .sort((a, b) => a.from - b.from)
    .map((window) => {
      if (window.late) return { ...window, lane: 0 }
      const free = laneEnds.findIndex((end) => end < window.from)
      const lane = free < 0 ? laneEnds.length : free
      laneEnds[lane] = window.to
      return { ...window, lane }
    })
}

/** How many lanes these windows take up. */
export const laneCount = (windows: readonly PayoffWindow[]): number =>
  Math.min(mostLanes, Math.max(-1, ...windows.map(({ lane }) => lane)) + 1)

export function WindowChips({ windows, at }: { windows: readonly PayoffWindow[]; at?: number }) {
  const { t } = useTranslation()
  const { nameAt } = useWork()
  const about = ({ thread: { due } }: PayoffWindow) =>
    t('suggestions.due', { from: nameAt(due?.from.position ?? 0), to: nameAt(due?.to.position ?? 0) })
  const state = (window: PayoffWindow) =>
    at === undefined && !window.late
      ? about(window)
      : window.to === (at ?? window.to) && t(window.late ? 'planning.overdue' : 'planning.lastChance')
  const hidden = windows.slice(mostChips)
  return (
    <div className="row wrap window-chips">
      {windows.slice(0, mostChips).map((window) => (
        <span key={window.thread.id} className={`tag ${window.late ? 'stale' : 'check'}`} title={about(window)}>
          {dotted(`${window.thread.code} ${window.thread.title}`, state(window))}
        </span>
      ))}
      {hidden.length > 0 && (
        <span className="tag" title={hidden.map(({ thread }) => `${thread.code} ${thread.title}`).join('\n')}>
          +{hidden.length}
        </span>
      )}
    </div>
  )
}

/** One chapter's part of the bars that run down the list. */
export function WindowLanes({ windows, at }: { windows: readonly PayoffWindow[]; at: number }) {
  return (
    <div className="payoff-lanes" aria-hidden>
      {windows
        .filter(({ lane }, index) => lane < mostLanes && index === windows.findIndex((other) => other.lane === lane))
        .map(({ thread, from, to, late, lane }) => (
          <i
            key={thread.id}
            className={`tone-${late ? 'alert' : 'note'} ${from === at ? 'opens' : ''} ${to === at ? 'closes' : ''}`}
            style={{ gridColumn: lane + 1 }}
            title={`${thread.code} ${thread.title}`}
          />
        ))}
    </div>
  )
}
