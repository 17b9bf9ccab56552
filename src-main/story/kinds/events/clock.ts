import { readMonth, type Calendar } from '@shared/bible/calendar'
import { firstPassing } from '@shared/bisect'
import type { Timeline } from '@shared/contract/clock'
import { wordsOnly } from '@shared/prose/quotes'
import { derived } from '../../../store/derived'
import type { Session } from '../../../store/store'
import type { ChapterOrder } from '../../manuscript/order'
import { inStoryOrder, isStale, showStamp, type Row } from '../../memory/stamps'
import { keptStanding } from '../../memory/standing-cache'
import type { KnownRoster } from '../entities/roster'
import { countReached, factLogs, foldField, type Fact } from '../facts/fact-log'

type Days = Timeline['chapters']

/** The day on which each dated chapter ends, in book order. */
const daysFrom = derived((log: readonly Fact[], order: ChapterOrder): Days => {
  const last = new Map(log.filter(({ chapterId }) => order.has(chapterId)).map((fact) => [fact.chapterId, fact]))
  return [...last.values()].flatMap((fact) =>
    fact.op === 'set' && !isStale(fact) && Number.isFinite(Number(fact.value))
      ? { position: order.positionOf(fact.chapterId), day: Number(fact.value) }
      : [],
  )
})

/** The story's days and its calendar, as far as `known` has reached. */
export class Clock {
  private constructor(
    readonly days: Days,
    readonly calendar: Calendar,
  ) {}

  static async at(session: Session, workId: string, { order, position }: KnownRoster): Promise<Clock> {
    const logs = await factLogs(session, workId, ['chapter', 'work'])
    function valuesOf(field: string): string[] {
      const log = logs.get('work')?.get(field) ?? []
      return foldField(log, countReached(log, order, position)).flatMap(({ value }) => value ?? [])
    }
    const days = daysFrom(logs.get('chapter')?.get('day') ?? [], order)
    const reached = firstPassing(days.length, (at) => (days[at]?.position ?? 0) > position)
    const calendar = { months: valuesOf('months').map(readMonth), firstDay: Number(valuesOf('firstDay')[0] ?? 1) }
    return new Clock(days.slice(0, reached), calendar)
  }

  /** The last dated chapter up to a position. */
  latestBy(position = Infinity): Days[number] | undefined {
    return this.days[firstPassing(this.days.length, (at) => (this.days[at]?.position ?? 0) > position) - 1]
  }
}

const eventsInOrder = derived((rows: readonly Row<'events'>[], order: ChapterOrder) =>
  rows.filter((row) => !isStale(row)).sort(inStoryOrder(order)),
)

/** The events that have been told by now and still rest on the text, in the order of their telling. */
export async function eventsTold(session: Session, workId: string, { order, position }: KnownRoster) {
  const rows = eventsInOrder(await keptStanding(session, workId, 'events'), order)
  return rows.slice(0, countReached(rows, order, position))
}

/** Each deadline as it was last told, since one that is moved or settled is told again under its title. */
export function deadlinesIn(told: readonly Row<'events'>[], order: ChapterOrder): Timeline['deadlines'] {
  const dated = told.filter(({ type, fieldValues }) => type === 'deadline' && fieldValues.day)
  return Array.from(new Map(dated.map((row) => [wordsOnly(row.title), row])).values(), (row) => ({
    ...showStamp(order, row),
    ...{ title: row.title, day: Number(row.fieldValues.day), met: row.fieldValues.met === 'true' },
  }))
}

/** An event's own day, or else its chapter's. A flashback has only its own. */
export function dayOfEvent(clock: Clock, position: number, { fieldValues }: Row<'events'>): number | undefined {
  if (fieldValues.day) return Number(fieldValues.day)
  const dated = clock.latestBy(position)
  return dated?.position === position && fieldValues.flashback !== 'true' ? dated.day : undefined
}

export async function timelineAt(
  session: Session,
  workId: string,
  known: KnownRoster,
  last: number,
): Promise<Timeline> {
  const [clock, told] = [await Clock.at(session, workId, known), await eventsTold(session, workId, known)]
  const events = told
    .filter(({ type }) => type !== 'deadline')
    .slice(-last)
    .flatMap((row) => {
      const stamp = showStamp(known.order, row)
      const day = dayOfEvent(clock, stamp.position, row)
      const entities = [...new Set(row.entityIds.flatMap((id) => known.get(id) ?? []))].map(({ id, name }) => ({
        id,
        name,
      }))
      return day === undefined
        ? []
        : { ...stamp, title: row.title, day, entities, flashback: row.fieldValues.flashback === 'true' }
    })
  const { days: chapters, calendar } = clock
  return { today: clock.latestBy()?.day ?? null, chapters, events, deadlines: deadlinesIn(told, known.order), calendar }
}
