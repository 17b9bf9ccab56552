import './timeline.css'
import type { Thread } from '@shared/contract/threads'

interface Props {
  thread: Thread
  now: number
  /** The positions at its two ends. Without them it spans the thread's own life. */
  scale?: readonly [first: number, last: number]
}

/** The fewest chapters that a line spans, so that a new thread does not fill it. */
const fewestShown = 5

/** The thread's run from its planting to now, with its steps and its payoff window. */
export function Timeline({ thread: { planted, due, steps }, now, scale }: Props) {
  const start = planted?.position ?? 1
  const end = steps.find(({ kind }) => kind === 'closed' || kind === 'abandoned')?.at.position ?? now
  const marked = [start, Math.max(1, end), ...(due ? [due.from.position, due.to.position] : [])]
  const [first, last] = scale ?? [Math.min(...marked), Math.max(...marked, start + fewestShown - 1)]
  const share = (chapters: number) => `${(chapters / (last - first + 1)) * 100}%`
  const stretch = (from: number, to: number) => ({ left: share(from - first), width: share(to - from + 1) })
  return (
    <div className="timeline" aria-hidden>
      <i className="run" style={stretch(start, end)} />
      {due && <i className="window" style={stretch(due.from.position, due.to.position)} />}
      {steps.map(
        ({ id, at, kind }) =>
          kind !== 'postponed' && <i key={id} className="step" style={{ left: share(at.position - first + 0.5) }} />,
      )}
    </div>
  )
}
