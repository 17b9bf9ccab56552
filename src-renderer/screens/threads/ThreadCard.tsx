import { useState, type ComponentProps } from 'react'
import type { Thread } from '@shared/contract/threads'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { announce } from '../../app/undo'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { Menu } from '../../ui/Menu'
import { dotted } from '../../ui/words'
import { ChapterLink, QuoteLink, retract, StateTag } from '../memory/Stamp'
import { MergeThreadDialog } from './MergeThreadDialog'
import { isAbandoned, isDue, lastHeardAt, toneOf } from './due'
import { StepDialog, ThreadDialog } from './ThreadDialogs'
import { Timeline } from './Timeline'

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
  const [dialog, setDialog] = useState<'edit' | 'step' | 'merge'>()
  const { id: threadId, code, title, note, status, planted, quote, due, steps, importance, needs, state } = thread
  const chapterId = idAt(now)
  const live = status !== 'closed' && chapterId !== null
  const waitsFor = board.filter((other) => needs.includes(other.id) && other.status !== 'closed')

  function step(kind: 'postponed' | 'abandoned'): void {
    act(async () => {
      await call('threads.step', { workId, chapterId: chapterId ?? '', threadId, kind })
      announce(`${code} ${t(`threads.${kind}`)}`)
    })
  }

  const touches = steps.filter(({ kind }) => kind === 'touched').length
  const silence = now - lastHeardAt(thread)
  const liveStanding = isDue(thread, now)
    ? t('threads.dueNow')
    : silence > 1 && t('threads.silentFor', { count: silence })
  const standing = {
    overdue: t('threads.overdueBy', { count: now - (due?.to.position ?? 0) }),
    closed: t(isAbandoned(thread) ? 'threads.abandoned' : 'threads.lane.closed'),
    partial: liveStanding,
    open: liveStanding,
  }[status]
  const facts = dotted(
    planted ? t('threads.plantedIn', { chapter: nameAt(planted.position) }) : t('threads.fromStart'),
    due &&
      t('threads.dueIn', {
        window: [...new Set([due.from, due.to].map(({ position }) => numberAt(position)))].join('–'),
      }),
    !detailed && touches > 0 && t('threads.touchedTimes', { count: touches }),
  )
  const menu = (
    <Menu
      label={t('bible.moreActions')}
      items={[
        [t('app.edit'), () => setDialog('edit')],
        live && [t('threads.step'), () => setDialog('step')],
        live && [t('threads.postpone'), () => step('postponed')],
        live && [t('threads.abandon'), () => step('abandoned')],
        steps.length > 0 && [t('threads.undoStep'), () => retract(workId, steps.at(-1)?.id ?? '')],
        board.length > 1 && [t('threads.merge'), () => setDialog('merge')],
        [t('bible.remove'), () => retract(workId, threadId)],
      ]}
    />
  )

  return (
    <Card title={`${code} ${title}`} tone={toneOf(thread, now)} status={menu} {...rest}>
      <div className="row standing">
        <Timeline thread={thread} now={now} />
        {standing && <small className={status === 'overdue' ? 'alert' : 'muted'}>{standing}</small>}
      </div>
      <p className="muted small">
        {importance === 'major' && <span className="tag">{t('threads.major')}</span>} {facts} <StateTag state={state} />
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
              <span className="tag">{t(`threads.${each.kind}`)}</span> {each.note || each.quote}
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
      {dialog === 'merge' && <MergeThreadDialog thread={thread} board={board} onClose={() => setDialog(undefined)} />}
      {dialog === 'step' && <StepDialog board={[thread]} now={now} onClose={() => setDialog(undefined)} />}
    </Card>
  )
}
