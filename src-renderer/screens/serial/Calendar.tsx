import { addMonths, eachDayOfInterval, endOfMonth, getISODay, parseISO, startOfMonth } from 'date-fns'
import { ChevronLeft, ChevronRight } from 'lucide-react'
import { useState, type CSSProperties } from 'react'
import type { OutputDay } from '@shared/contract/serial'
import { dayOf } from '@shared/days'
import { useWork } from '../../app/open-work'
import { formatLength, interfaceLanguage, useTranslation } from '../../i18n'
import { IconButton } from '../../ui/Button'
import { outputOf } from './today'

/** 2024 began on a Monday. */
const week = eachDayOfInterval({ start: new Date(2024, 0, 1), end: new Date(2024, 0, 7) })

export function Calendar({
  days,
  today,
  target,
}: {
  days: ReadonlyMap<string, OutputDay>
  today: string
  target: number
}) {
  const { t } = useTranslation()
  const { language } = useWork().work
  const [monthsAgo, setMonthsAgo] = useState(0)
  const start = addMonths(startOfMonth(parseISO(today)), -monthsAgo)
  const dates = eachDayOfInterval({ start, end: endOfMonth(start) })
  const outputs = dates.map((date) => outputOf(days.get(dayOf(date))))
  const full = target || Math.max(1, ...outputs)

  return (
    <section className="card calendar" aria-label={t('serial.calendar')}>
      <header>
        <h3>{start.toLocaleDateString(interfaceLanguage(), { year: 'numeric', month: 'long' })}</h3>
        <span className="muted">
          {outputs.some(Boolean) &&
            t('serial.month', {
              length: formatLength(
                outputs.reduce((sum, output) => sum + output, 0),
                language,
              ),
              count: outputs.filter(Boolean).length,
            })}
        </span>
        <IconButton
          icon={ChevronLeft}
          repeats
          label={t('serial.earlier')}
          onClick={() => setMonthsAgo(monthsAgo + 1)}
        />
        <IconButton
          icon={ChevronRight}
          repeats
          label={t('serial.later')}
          disabled={monthsAgo === 0}
          onClick={() => setMonthsAgo(monthsAgo - 1)}
        />
      </header>
      <ul className="muted" aria-hidden>
        {week.map((date) => (
          <li key={date.getDay()}>{date.toLocaleDateString(interfaceLanguage(), { weekday: 'short' })}</li>
        ))}
      </ul>
      <ul className="days">
        {dates.map((date, at) => {
          const [day, output = 0] = [days.get(dayOf(date)), outputs[at]]
          const style = { gridColumn: getISODay(date), '--share': Math.min(1, output / full) } as CSSProperties
          return (
            <li
              key={at}
              style={style}
              aria-current={dayOf(date) === today && 'date'}
              className={target > 0 && output >= target ? 'reached' : undefined}
              title={day && t('serial.day', day)}
            >
              <small>{at + 1}</small>
              {output > 0 && <strong>{output.toLocaleString('en')}</strong>}
            </li>
          )
        })}
      </ul>
    </section>
  )
}
