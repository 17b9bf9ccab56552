import type { Args, HandlersOf, Output } from '@shared/contract'
import type { StoryEvent } from '@shared/contract/world'
import { found } from '@shared/errors'
import { audited } from '../../../ledger/audited'
import type { Session, Store, Tx } from '../../../store/store'
import { authorsStamp } from '../../memory/evidence'
import {
  inStoryOrder,
  record,
  setRetracted,
  showStamp,
  standing,
  takeTurnOf,
  type NewMemory,
  type Row,
  type Stamp,
} from '../../memory/stamps'
import { keptStanding } from '../../memory/standing-cache'
import { rosterAsOf, rosterOf, type KnownRoster } from '../entities/roster'
import { catalogOf, ensureType, readValues } from '../../memory/schemas'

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

/** An edit retracts the old entry. The new one takes its turn and its date, and its proof if it stays in that chapter. */
async function save<Kind extends 'events' | 'notes'>(
  tx: Tx,
  kind: Kind,
  { workId, oldId, since }: { workId: string; oldId?: string; since: string | null },
  entry: Omit<NewMemory<Kind>, 'stamp'>,
): Promise<void> {
  const old = oldId ? found((await setRetracted(tx, workId, [oldId], true))[0], 'entry') : undefined
  const stamp: Stamp = old?.chapterId === since ? { ...old, source: 'author' } : await authorsStamp(tx, workId, since)
  const [id] = await record(tx, workId, kind, [{ ...entry, stamp } as NewMemory<Kind>])
  if (id && old) await takeTurnOf(tx, old, id)
}

/** Events, the author's notes, and the log of their decisions. */
export function chronicleHandlers(store: Store): HandlersOf<'events' | 'notes'> {
  return {
    'events.list': async (asked) => eventsAt(store, asked.workId, await rosterAsOf(store, asked), asked),

    'events.save': audited(store, 'event.save', async (tx, { workId, eventId, title, values, since, ...event }) => {
      const roster = await rosterOf(tx, workId)
      const old = (await keptStanding(tx, workId, 'events')).find(({ id }) => id === eventId)
      const entityIds = event.entityIds?.map((id) => roster.get(id).id) ?? old?.entityIds ?? []
      const type = await ensureType(tx, workId, 'event', event.type)
      const fieldValues = JSON.stringify(readValues(await catalogOf(tx, workId), type, values))
      await save(tx, 'events', { workId, oldId: eventId, since }, { type, title, entityIds, fieldValues })
    }),

    async 'notes.list'(asked) {
      const known = await rosterAsOf(store, asked)
      const rows = (await standing(store, asked.workId, 'notes')).filter((row) => known.reached(row)).reverse()
      return rows.map((row) => ({
        ...showStamp(known.order, row),
        decided: row.decided,
        title: row.title,
        text: row.text,
        createdAt: row.createdAt,
      }))
    },

    'notes.save': audited(store, 'note.save', async (tx, { workId, noteId, since, ...note }) => {
      await save(tx, 'notes', { workId, oldId: noteId, since }, note)
    }),
  }
}
