import { useState } from 'react'
import type { Thread } from '@shared/contract/threads'
import { useWork } from '../../app/open-work'
import { useTranslation } from '../../i18n'
import { Dot } from '../../ui/Card'
import { Paged } from '../../ui/Paged'
import { toneOf } from './due'
import { ThreadDialog } from './ThreadDialogs'
import { Timeline } from './Timeline'

const roundStrides = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000]
const mostTicks = 16

/** All threads on one scale, from planting to payoff window. */
export function ThreadChart({ shown, board, now }: { shown: Thread[]; board: Thread[]; now: number }) {
  const { t } = useTranslation()
  const { chapters, numberAt } = useWork()
  const [editing, setEditing] = useState<Thread>()
  const last = Math.max(1, now, ...shown.map(({ due }) => due?.to.position ?? 0))
  const first = Math.min(
    Math.max(1, now),
    ...shown.flatMap(({ planted, due }) => [planted?.position ?? 1, due?.from.position ?? last]),
  )
  const span = last - first + 1
  const stride = roundStrides.find((each) => span / each <= mostTicks) ?? 10_000
  const ticks = Array.from({ length: span }, (_, at) => first + at).filter(
    (position) => chapters[position - 1]?.number !== null && numberAt(position) % stride === 0,
  )
  const left = (position: number) => ({ left: `${((position - first + 0.5) / span) * 100}%` })
  const openFirst = shown.toSorted((a, b) => Number(a.status === 'closed') - Number(b.status === 'closed'))
  return (
    <div className="view-body thread-chart">
      <div className="chart-row axis muted small">
        <span className="row legend">
          {(['run', 'window', 'step'] as const).map((part) => (
            <span key={part} className="row">
              <span className="timeline">
                <i className={part} />
              </span>
              {t(`threads.legend.${part}`)}
            </span>
          ))}
        </span>
        <div>
          {ticks.map((position) => (
            <span key={position} style={left(position)}>
              {numberAt(position)}
            </span>
          ))}
        </div>
      </div>
      <Paged items={openFirst} size={100}>
        {(thread) => (
          <button
            key={thread.id}
            className={`chart-row tone-${toneOf(thread, now)}`}
            onClick={() => setEditing(thread)}
          >
            <span className="row">
              <Dot tone={toneOf(thread, now)} />
              <span className="one-line">
                {thread.code} {thread.title}
              </span>
            </span>
            <div>
              <Timeline thread={thread} now={now} scale={[first, last]} />
              <i className="now" style={left(now + 0.5)} />
            </div>
          </button>
        )}
      </Paged>
      {editing && <ThreadDialog thread={editing} board={board} now={now} onClose={() => setEditing(undefined)} />}
    </div>
  )
}
