import { useTranslation } from 'react-i18next'
import type { Point, Thread } from '@shared/contract/threads'
import { Card } from '../../../ui/Card'
import { useChapter } from '../desk-state'
import { LinkedQuote, useLinkedCard } from './linking'

const tones = { open: 'plain', partial: 'note', closed: 'good', overdue: 'alert' } as const

/** The thread's run from its planting to now, with its steps and its payoff window. */
function Timeline({ thread: { planted, due, steps }, now }: { thread: Thread; now: number }) {
  const end = Math.max(now, due?.to.position ?? 0)
  const stretch = (from: number, to: number) => ({
    left: `${((from - 1) / end) * 100}%`,
    width: `${((to - from + 1) / end) * 100}%`,
  })
  const closedAt = steps.find(({ kind }) => kind === 'closed')?.at.position
  return (
    <div className="timeline" aria-hidden>
      <i className="run" style={stretch(planted?.position ?? 1, closedAt ?? now)} />
      {due && <i className="window" style={stretch(due.from.position, due.to.position)} />}
      {steps.map(({ at }, index) => (
        <i key={index} className="step" style={{ left: `${((at.position - 0.5) / end) * 100}%` }} />
      ))}
    </div>
  )
}

export function ThreadCard({ thread, detailed }: { thread: Thread; detailed?: boolean }) {
  const { t } = useTranslation()
  const { chapter, chapters } = useChapter()
  const { id, code, title, note, status, planted, quote, due, steps, importance } = thread
  const link = useLinkedCard(id)
  const nameOf = ({ number, position }: Point) =>
    number === null ? chapters[position - 1]?.title : t('threads.chapter', { number })

  const standing = {
    overdue: t('threads.overdueBy', { count: chapter.position - (due?.to.position ?? 0) }),
    closed: t('threads.lane.closed'),
    partial: t('threads.touchedTimes', { count: steps.length }),
    open: t('threads.lane.open'),
  }[status]
  const isDue = status !== 'closed' && status !== 'overdue' && due && due.from.position <= chapter.position
  const window = due && [...new Set([due.from, due.to].map((at) => at.number ?? nameOf(at)))].join('–')
  const facts = [
    importance === 'major' && t('threads.major'),
    planted ? t('threads.plantedIn', { chapter: nameOf(planted) }) : t('threads.fromStart'),
    window && t('threads.dueIn', { window }),
  ]

  return (
    <Card
      title={`${code} ${title}`}
      tone={isDue ? 'note' : tones[status]}
      status={isDue ? t('threads.dueNow') : standing}
      {...link}
    >
      <Timeline thread={thread} now={chapter.position} />
      <p className="muted small">{facts.filter(Boolean).join(' · ')}</p>
      {detailed && (
        <>
          {note && <p>{note}</p>}
          {quote &&
            (planted?.position === chapter.position ? (
              <LinkedQuote id={id} quote={quote} />
            ) : (
              <p className="quote">{quote}</p>
            ))}
          {steps.map((step, index) => (
            <p key={index} className="small">
              <span className="muted">
                {nameOf(step.at)} · {t(`threads.${step.kind}`)}
              </span>{' '}
              {step.note || step.quote}
            </p>
          ))}
        </>
      )}
    </Card>
  )
}
