import { invalid } from '@shared/errors'
import { wordsOnly } from '@shared/prose/quotes'
import { ensureType } from '../../memory/schemas'
import { record, type NewMemory } from '../../memory/stamps'
import type { Filed, Kind } from '../kind'
import type { ChangeTo, Proposable } from '../proposed'
import { relationsAt } from './relations'

const file: Filed<'relations'> = {
  export: async (writer) => ({
    relations: (await relationsAt(writer.session, writer.workId, writer.known)).map(
      ({ from, to, type, position, until, quote, values }) => ({
        ...{ from: from.name, to: to.name, type, values: writer.exported(type, values) },
        ...{ since: position || undefined, until: until || undefined, quote: quote ?? undefined },
      }),
    ),
  }),
  async import(reader, { relations }) {
    const called = await reader.entities()
    const rows: NewMemory<'relations'>[] = []
    for (const { from, to, type, since, until, quote, values } of relations) {
      const relation = {
        fromId: called(from).id,
        toId: called(to).id,
        ...(await reader.typed('relation', type, values)),
      }
      if (relation.fromId === relation.toId)
        throw invalid('relation_to_itself', `The file relates "${from}" to itself.`)
      rows.push({ ...relation, ended: false, stamp: await reader.quoted(since, quote) })
      if (until) rows.push({ ...relation, ended: true, stamp: reader.since(until) })
    }
    return reader.recordNew('relations', ['fromId', 'toId', 'type', 'ended'], rows)
  },
  namesIn: ({ relations }) => relations.flatMap(({ from, to }) => [from, to]),
  page: ({ relations }, page) => [
    {
      title: page.say('关系', 'Relations'),
      lines: relations.map(({ from, to, type, since, until, values }) => {
        const text = page.labelled(`${from} → ${to}`, page.catalog.label(type))
        return page.withFields(page.dated(text, since, ...(until ? [until] : [])), type, values)
      }),
    },
  ],
}

const proposed: Proposable<ChangeTo<'relations'>> = {
  gist: ({ from, to, ended, type }) => ({ subject: `${from}/${to}/${String(ended)}`, claim: wordsOnly(type) }),
  keys: ({ from, to }) => [from, to],
  needs: ({ from, to }) => [from, to].map((name) => ({ name, type: 'character' })),
  async write({ tx, workId, idOf }, changes) {
    const rows: NewMemory<'relations'>[] = []
    for (const { change, position, stamp } of changes) {
      const [fromId, toId] = [idOf(change.from, position), idOf(change.to, position)]
      const type = await ensureType(tx, workId, 'relation', change.type)
      if (fromId !== toId) rows.push({ fromId, toId, type, ended: change.ended, fieldValues: '{}', stamp })
    }
    await record(tx, workId, 'relations', rows)
  },
}

/** A relation's start and its end are each a row, since each has its own stamp. */
export const relations: Kind<'relations'> = {
  columns: {
    fromId: { id: 'entities' },
    toId: { id: 'entities' },
    type: 'type',
    ended: 'plain',
    fieldValues: 'fields',
  },
  describe: ({ fromId, toId, type, ended }, { lineOf, colon, catalog }) =>
    `${lineOf(fromId)} → ${lineOf(toId)}${colon}${ended ? '✕ ' : ''}${catalog.label(type)}`,
  flagged: 'byQuote',
  proposed,
  file,
  orderMatters: { sharing: ['fromId', 'toId', 'type'] },
  outlivesChapter: null,
}
