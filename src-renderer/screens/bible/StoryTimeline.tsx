import { dateOf } from '@shared/bible/calendar'
import type { Timeline } from '@shared/contract/clock'
import { groupBy } from '@shared/group-by'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Empty } from '../../ui/Empty'
import { Section } from '../../ui/Section'
import { dotted } from '../../ui/words'
import { showBible } from '../links/to-bible'
import { keepingPrevious, useAsOf } from '../memory/as-of'
import { ChapterLink } from '../memory/Stamp'

const mostLanes = 10
/** The chart spans so many of the latest chapters. Events from before them stand in a column of their own. */
const mostChapters = 60

type Event = Timeline['events'][number]

function Lanes({
  timeline: { chapters, events, deadlines },
  today,
  dayName,
}: {
  timeline: Timeline
  today: number
  dayName: (day: number) => string
}) {
  const { t } = useTranslation()
  const { jumpTo, nameAt } = useWork()
  const shown = chapters.slice(-mostChapters)
  const days = shown.map(({ day }) => day)
  const first = Math.min(today, ...days)
  const reach = today + Math.max(30, 2 * (today - first))
  const limits = deadlines.filter(({ day }) => day >= first && day <= reach)
  const last = Math.max(first + 1, ...days, ...limits.map(({ day }) => day))
  const left = (day: number) => `${(100 * (Math.min(day, last) - first)) / (last - first)}%`

  const byPerson = [...groupBy(events, ({ entities }) => entities.map(({ name }) => name))].sort(
    (a, b) => b[1].length - a[1].length,
  )
  const own = byPerson.slice(0, mostLanes)
  const rest = events.filter((event) => !own.some(([, lane]) => lane.includes(event)))
  const lanes = rest.length > 0 ? [...own, [t('clock.others'), rest] as const] : own
  function dot({ id, day, title, flashback, position, quote }: Event) {
    const label = dotted(dayName(day), title, nameAt(position))
    return (
      <button
        key={id}
        type="button"
        className={flashback ? 'day-dot past' : 'day-dot'}
        style={day < first ? undefined : { left: left(day) }}
        title={label}
        aria-label={label}
        onClick={() => jumpTo(position, quote)}
      />
    )
  }
  const lines = limits.map(({ id, day, title, met }) => (
    <i
      key={id}
      className={met ? 'limit met' : 'limit'}
      style={{ left: left(day) }}
      title={dotted(title, dayName(day))}
    />
  ))
  return (
    <div className="card day-lanes" role="group" aria-label={t('clock.chart')}>
      <span />
      <small className="muted">{t('clock.before')}</small>
      <div className="row muted small">
        <span className="spacer">{dayName(first)}</span>
        {dayName(last)}
      </div>
      <span className="muted">{t('clock.chapters')}</span>
      <span />
      <div className="day-lane">
        {lines}
        {shown.map(({ position, day }) => (
          <i
            key={position}
            className="chapter-end"
            style={{ left: left(day) }}
            title={dotted(nameAt(position), dayName(day))}
          />
        ))}
      </div>
      {lanes.map(([name, lane]) => [
        <span key={name} className="one-line">
          {name}
        </span>,
        <div key={`${name} before`} className="earlier-days">
          {lane
            .filter(({ day }) => day < first)
            .slice(-4)
            .map(dot)}
        </div>,
        <div key={`${name} days`} className="day-lane">
          {lines}
          {lane.filter(({ day }) => day >= first).map(dot)}
        </div>,
      ])}
    </div>
  )
}

/** The story by its own days, as of the slider. */
export function StoryTimeline() {
  const { t } = useTranslation()
  const { work } = useWork()
  const { data: timeline } = useRead('clock.timeline', useAsOf().input, keepingPrevious)
  if (!timeline) return null
  const { today, calendar, deadlines } = timeline
  const setDays = <Button onClick={() => showBible('state')}>{t('clock.setDay')}</Button>
  if (today === null)
    return (
      <div className="view-body">
        <Empty title={t('clock.empty')} action={setDays}>
          {t('clock.emptyHint')}
        </Empty>
      </div>
    )
  const dayName = (day: number) => dotted(t('clock.day', { day }), dateOf(calendar, day, work.language))
  const standing = ({ day, met }: Timeline['deadlines'][number]) =>
    met ? t('clock.met') : t(day < today ? 'clock.over' : 'clock.left', { count: Math.abs(day - today) })
  return (
    <div className="view-body">
      <div className="view-column wide">
        <Section
          title={dotted(t('clock.today', { day: today }), dateOf(calendar, today, work.language))}
          hint={t('clock.legend')}
          tools={setDays}
        >
          <Lanes timeline={timeline} today={today} dayName={dayName} />
        </Section>
        {deadlines.length > 0 && (
          <Section landmark title={t('clock.deadlines')}>
            <div className="card">
              {deadlines
                .toSorted((a, b) => Number(a.met) - Number(b.met) || b.day - a.day)
                .slice(0, 30)
                .map((each) => (
                  <div key={each.id} className="row">
                    <span className="spacer">{each.title}</span>
                    <span className="muted small">{dayName(each.day)}</span>
                    <span className={each.met ? 'muted small' : 'alert small'}>{standing(each)}</span>
                    <ChapterLink position={each.position} quote={each.quote} />
                  </div>
                ))}
            </div>
          </Section>
        )}
      </div>
    </div>
  )
}
