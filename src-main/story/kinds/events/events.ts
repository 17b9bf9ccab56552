import type { Args, HandlersOf, Output } from '@shared/contract'
import type { StoryEvent } from '@shared/contract/world'
import { audited } from '../../../ledger/audited'
import type { Session, Store } from '../../../store/store'
import { saveByAuthor } from '../../memory/evidence'
import { inStoryOrder, showStamp, type Row } from '../../memory/stamps'
import { keptStanding } from '../../memory/standing-cache'
import { rosterAsOf, rosterOf, type KnownRoster } from '../entities/roster'
import { catalogOf, ensureType, readValues } from '../../memory/schemas'
import { timelineAt } from './clock'

/** An event with no day of its own follows the last dated one that the book told before it. */
function inStoryTime(told: readonly Row<'events'>[]): Row<'events'>[] {
  let latest = 0
  const dated = told.map((row) => {
    const day = row.fieldValues.day ? Number(row.fieldValues.day) : latest
    // A flashback does not turn the clock back for what follows it.
    latest = Math.max(latest, day)
    return { row, day }
  })
  return dated.sort((a, b) => a.day - b.day).map(({ row }) => row)
}

export async function eventsAt(
  session: Session,
  workId: string,
  known: KnownRoster,
  { order, last = Infinity }: Partial<Args<'events.list'>> = {},
): Promise<Output<'events.list'>> {
  const told = (await keptStanding(session, workId, 'events'))
    .filter((row) => known.reached(row))
    .sort(inStoryOrder(known.order))
  const events = (order === 'story' ? inStoryTime(told) : told).slice(-last).map((row): StoryEvent => {
    const entities = [...new Set(row.entityIds.flatMap((id) => known.get(id) ?? []))].map(({ id, name }) => ({
      id,
      name,
    }))
    return Object.assign(showStamp(known.order, row), {
      type: row.type,
      title: row.title,
      values: row.fieldValues,
      entities,
    })
  })
  return { total: told.length, events }
}

export function eventHandlers(store: Store): HandlersOf<'events' | 'clock'> {
  return {
    'clock.timeline': async (asked) => timelineAt(store, asked.workId, await rosterAsOf(store, asked), asked.last),

    'events.list': async (asked) => eventsAt(store, asked.workId, await rosterAsOf(store, asked), asked),

    'events.save': audited(store, 'event.save', async (tx, { workId, eventId, title, values, since, ...event }) => {
      const roster = await rosterOf(tx, workId)
      const old = (await keptStanding(tx, workId, 'events')).find(({ id }) => id === eventId)
      const entityIds = event.entityIds?.map((id) => roster.get(id).id) ?? old?.entityIds ?? []
      const type = await ensureType(tx, workId, 'event', event.type)
      const fieldValues = JSON.stringify(readValues(await catalogOf(tx, workId), type, values))
      await saveByAuthor(tx, 'events', { workId, oldId: eventId, since }, { type, title, entityIds, fieldValues })
    }),
  }
}
