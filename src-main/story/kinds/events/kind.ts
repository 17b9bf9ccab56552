import { wordsOnly } from '@shared/prose/quotes'
import { record, type NewMemory } from '../../memory/stamps'
import type { Filed, Kind } from '../kind'
import { storyKey, type ChangeTo, type Proposable } from '../proposed'
import { eventsAt } from './events'

const file: Filed<'events'> = {
  export: async (writer) => ({
    events: (await eventsAt(writer.session, writer.workId, writer.known)).events.map(
      ({ title, type, position, quote, entities, values }) => ({
        ...{ title, type, chapter: position || undefined, quote: quote ?? undefined },
        ...{ entities: entities.map(({ name }) => name), values: writer.exported(type, values) },
      }),
    ),
  }),
  async import(reader, { events }) {
    const called = await reader.entities()
    const rows: NewMemory<'events'>[] = []
    for (const { title, type, chapter, quote, entities, values } of events) {
      const entityIds = entities.map((name) => called(name).id)
      const typed = await reader.typed('event', type, values)
      rows.push({ title, entityIds, ...typed, stamp: await reader.quoted(chapter, quote) })
    }
    return reader.recordNew('events', ['title'], rows)
  },
  namesIn: ({ events }) => events.flatMap(({ entities }) => entities),
  page: ({ events }, page) => [
    {
      title: page.say('事件', 'Events'),
      lines: events.map(({ title, chapter, type, values }) =>
        page.withFields(page.dated(title, chapter), type, values),
      ),
    },
  ],
}

const proposed: Proposable<ChangeTo<'events'>> = {
  gist: ({ title, deadline = '' }) => ({ subject: deadline, claim: wordsOnly(title) }),
  keys: ({ deadline }) => (deadline ? [storyKey] : []),
  needs: () => [],
  write({ tx, workId, idsOf }, changes) {
    const rows = changes.map(
      ({ change: { title, entities, time, consequence, day, flashback, deadline }, position, stamp }) => {
        const fieldValues = JSON.stringify({
          time: time || undefined,
          consequence: consequence || undefined,
          day: day?.toString(),
          flashback: flashback ? 'true' : undefined,
          met: deadline === 'met' ? 'true' : undefined,
        })
        return {
          type: deadline ? 'deadline' : 'event',
          title,
          entityIds: idsOf(entities, position),
          fieldValues,
          stamp,
        }
      },
    )
    return record(tx, workId, 'events', rows)
  },
}

export const events: Kind<'events'> = {
  columns: { type: 'type', title: 'prose', entityIds: { ids: 'entities' }, fieldValues: 'fields' },
  describe: ({ title }) => title,
  flagged: 'byQuote',
  proposed,
  file,
  orderMatters: null,
  outlivesChapter: null,
}
