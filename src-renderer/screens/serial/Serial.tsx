import './serial.css'
import { millisecondsInDay } from 'date-fns/constants'
import { useState } from 'react'
import type { OutputDay } from '@shared/contract/serial'
import { workStates, type Work } from '@shared/contract/works'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { formatLength, useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { TextField } from '../../ui/Field'
import { Segments } from '../../ui/Segments'
import { WorkOrigins } from '../origins/WorkOrigins'
import { Calendar } from './Calendar'
import { Publishing } from './Publishing'
import { outputOf, useToday } from './today'

/** The days in a row with any output. Today does not break the run until it is over. */
function streakOf(days: ReadonlyMap<string, OutputDay>, today: string): number {
  // A date alone is read as midnight UTC, so all days are of one length.
  const now = Date.parse(today)
  const written = new Set([...days.values()].filter(outputOf).map(({ day }) => Date.parse(day)))
  const wrote = (ago: number) => written.has(now - ago * millisecondsInDay)
  let ago = 1
  while (wrote(ago)) ago++
  return ago - 1 + Number(wrote(0))
}

function TargetsDialog({ dailyTarget, onClose }: { dailyTarget: number; onClose: () => void }) {
  const { t } = useTranslation()
  const { workId, work } = useWork()
  async function run(value: FormValues): Promise<void> {
    await call('serial.setTarget', { workId, dailyTarget: Number(value('daily')) })
    await call('works.update', { workId, chapterLength: Number(value('chapter')) })
  }
  const number = { type: 'number', required: true }
  return (
    <Dialog title={t('serial.targets')} onClose={onClose} submit={{ label: t('app.save'), run }}>
      <TextField
        {...number}
        name="daily"
        label={t('serial.dailyTarget')}
        hint={t('serial.dailyHint')}
        min={0}
        max={100_000}
        defaultValue={dailyTarget}
      />
      <TextField
        {...number}
        name="chapter"
        label={t('serial.chapterTarget')}
        hint={t('serial.chapterHint')}
        min={100}
        max={20_000}
        defaultValue={work.chapterLength}
      />
    </Dialog>
  )
}

export function Serial() {
  const { t } = useTranslation()
  const { work, workId, chapters } = useWork()
  const { data: serial } = useRead('serial.get', { workId })
  const { data: output } = useRead('serial.output', { workId })
  const today = useToday()
  const [aiming, setAiming] = useState(false)
  if (!serial || !output) return <main className="work-view" />

  const { dailyTarget, buffer } = serial
  const days = new Map(output.map((day) => [day.day, day]))
  const done = outputOf(days.get(today))
  const length = (count: number) => formatLength(count, work.language)
  const published = chapters.filter(({ status, kind }) => status === 'published' && kind !== 'front').length
  const setState = (state: Work['state']) => act(() => call('works.update', { workId, state }))
  return (
    <main className="work-view">
      <div className="view-body">
        <div className="view-column wide serial">
          <header className="row">
            <h2 className="spacer">{t('serial.title')}</h2>
            <Segments
              label={t('serial.state')}
              value={work.state}
              options={workStates.map((state) => [state, t(`serial.states.${state}`)])}
              onChange={setState}
            />
            <Button onClick={() => setAiming(true)}>{t('serial.targets')}</Button>
          </header>
          <div className="serial-figures">
            <div className="stack">
              <Card
                title={t('serial.todayTitle')}
                status={dailyTarget > 0 && t('serial.target', { length: length(dailyTarget) })}
              >
                <strong>{length(done)}</strong>
                {dailyTarget > 0 && <progress aria-label={t('serial.dailyTarget')} value={done} max={dailyTarget} />}
                <span className="muted">{t('serial.day', days.get(today) ?? { written: 0, generated: 0 })}</span>
              </Card>
              <Card title={t('serial.streak')}>
                <strong>{t('serial.days', { count: streakOf(days, today) })}</strong>
              </Card>
              <Card title={t('serial.buffer')} status={published > 0 && t('serial.lockedCount', { count: published })}>
                <strong>{t('library.chapters', { count: buffer })}</strong>
              </Card>
            </div>
            <Calendar days={days} today={today} target={dailyTarget} />
          </div>
          <Publishing />
          <WorkOrigins />
        </div>
      </div>
      {aiming && <TargetsDialog dailyTarget={dailyTarget} onClose={() => setAiming(false)} />}
    </main>
  )
}
