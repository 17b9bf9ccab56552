import './timeline.css'
import { useState, type ComponentProps } from 'react'
import { useTranslation } from 'react-i18next'
import type { Thread } from '@shared/contract/threads'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { Button } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { Menu } from '../../ui/Menu'
import { toast } from '../../ui/Toasts'
import { ChapterLink, QuoteLink, retract, StateTag } from '../memory/Stamp'
import { StepDialog, ThreadDialog } from './ThreadDialogs'

const tones = { open: 'plain', partial: 'note', closed: 'good', overdue: 'alert' } as const

export const isDue = ({ status, due }: Thread, now: number): boolean =>
  status !== 'closed' && due !== null && due.from.position <= now
export const toneOf = (thread: Thread, now: number) =>
  isDue(thread, now) && thread.status !== 'overdue' ? 'note' : tones[thread.status]

/** The thread's run from its planting to now, with its steps and its payoff window, on a scale of `end` chapters. */
export function Timeline({ thread: { planted, due, steps }, now, end }: { thread: Thread; now: number; end: number }) {
  const stretch = (from: number, to: number) => ({
    left: `${((from - 1) / end) * 100}%`,
    width: `${((to - from + 1) / end) * 100}%`,
  })
  const endedAt = steps.find(({ kind }) => kind === 'closed' || kind === 'abandoned')?.at.position
  return (
    <div className="timeline" aria-hidden>
      <i className="run" style={stretch(planted?.position ?? 1, endedAt ?? now)} />
      {due && <i className="window" style={stretch(due.from.position, due.to.position)} />}
      {steps.map(
        ({ id, at, kind }) =>
          kind !== 'postponed' && (
            <i key={id} className="step" style={{ left: `${((at.position - 0.5) / end) * 100}%` }} />
          ),
      )}
    </div>
  )
}

interface Props extends Omit<ComponentProps<'article'>, 'title'> {
  thread: Thread
  /** The whole board, and the position that it stands at. */
  board: Thread[]
  now: number
  detailed?: boolean
}

export function ThreadCard({ thread, board, now, detailed, ...rest }: Props) {
  const { t } = useTranslation()
  const { workId, idAt, nameAt, numberAt } = useWork()
  const [dialog, setDialog] = useState<'edit' | 'step'>()
  const { id: threadId, code, title, note, status, planted, quote, due, steps, importance, needs, state } = thread
  const chapterId = idAt(now)
  const live = status !== 'closed' && chapterId !== null
  const waitsFor = board.filter((other) => needs.includes(other.id) && other.status !== 'closed')

  function step(kind: 'postponed' | 'abandoned'): void {
    act(async () => {
      const { id } = await call('threads.step', { workId, chapterId: chapterId ?? '', threadId, kind })
      const run = () => act(() => call('memory.setRetracted', { workId, id, retracted: true }))
      toast(`${code} ${t(`threads.${kind}`)}`, { action: { label: t('app.undo'), run } })
    })
  }

  const standing = {
    overdue: t('threads.overdueBy', { count: now - (due?.to.position ?? 0) }),
    closed: t(steps.some(({ kind }) => kind === 'abandoned') ? 'threads.abandoned' : 'threads.lane.closed'),
    partial: t('threads.touchedTimes', { count: steps.filter(({ kind }) => kind === 'touched').length }),
    open: t('threads.lane.open'),
  }[status]
  const facts = [
    importance === 'major' && t('threads.major'),
    planted ? t('threads.plantedIn', { chapter: nameAt(planted.position) }) : t('threads.fromStart'),
    due &&
      t('threads.dueIn', {
        window: [...new Set([due.from, due.to].map(({ position }) => numberAt(position)))].join('–'),
      }),
  ]
  const menu = (
    <Menu
      label={t('bible.moreActions')}
      items={[
        [t('app.edit'), () => setDialog('edit')],
        live && [t('threads.step'), () => setDialog('step')],
        live && [t('threads.postpone'), () => step('postponed')],
        live && [t('threads.abandon'), () => step('abandoned')],
        steps.length > 0 && [t('threads.undoStep'), () => retract(workId, steps.at(-1)?.id ?? '')],
        [t('bible.remove'), () => retract(workId, threadId)],
      ]}
    />
  )

  return (
    <Card
      title={`${code} ${title}`}
      tone={toneOf(thread, now)}
      status={
        <span className="row">
          {isDue(thread, now) && status !== 'overdue' ? t('threads.dueNow') : standing} {menu}
        </span>
      }
      {...rest}
    >
      <Timeline thread={thread} now={now} end={Math.max(1, now, due?.to.position ?? 0)} />
      <p className="muted small">
        {facts.filter(Boolean).join(' · ')} <StateTag state={state} />
      </p>
      {live && waitsFor.length > 0 && (
        <p className="muted small">
          {t('threads.waitsFor', { threads: waitsFor.map((other) => other.code).join(', ') })}
        </p>
      )}
      {detailed && (
        <>
          {note && <p>{note}</p>}
          <QuoteLink position={planted?.position ?? 0} quote={quote} />
          {steps.map((each) => (
            <p key={each.id} className="small">
              <ChapterLink position={each.at.position} quote={each.quote} />{' '}
              <span className="muted">{t(`threads.${each.kind}`)}</span> {each.note || each.quote}
            </p>
          ))}
        </>
      )}
      {live && status === 'overdue' && (
        <div className="row">
          <Button onClick={() => step('postponed')}>{t('threads.postpone')}</Button>
          <Button kind="quiet" onClick={() => step('abandoned')}>
            {t('threads.abandon')}
          </Button>
        </div>
      )}
      {dialog === 'edit' && (
        <ThreadDialog thread={thread} board={board} now={now} onClose={() => setDialog(undefined)} />
      )}
      {dialog === 'step' && <StepDialog board={[thread]} now={now} onClose={() => setDialog(undefined)} />}
    </Card>
  )
}
