import { wordsOnly } from '@shared/prose/quotes'
import { record, type NewMemory } from '../../memory/stamps'
import type { Filed, Kind } from '../kind'
import { storyKey, type ChangeTo, type Proposable } from '../proposed'

const file: Filed<'beliefs'> = {
  export: async (writer) => ({
    beliefs: (await writer.rows('beliefs')).flatMap((row) => {
      const [who, instead] = [writer.nameOf(row.entityId), row.instead ?? undefined]
      return who ? { secret: row.secret, who, instead, chapter: writer.at(row), quote: writer.quoteOf(row) } : []
    }),
  }),
  async import(reader, { beliefs }) {
    const called = await reader.entities()
    const rows: NewMemory<'beliefs'>[] = []
    for (const { secret, who, instead = null, chapter, quote } of beliefs)
      rows.push({ secret, entityId: called(who).id, instead, stamp: await reader.quoted(chapter, quote) })
    return reader.recordNew('beliefs', ['secret', 'entityId', 'instead'], rows)
  },
  namesIn: ({ beliefs }) => beliefs.map(({ who }) => who),
  page: ({ beliefs }, page) => [
    {
      title: page.say('谁知道什么', 'Who knows what'),
      lines: beliefs.map(({ secret, who, instead, chapter }) => {
        const stance = instead ? page.say(`${who}以为${instead}`, `${who} believes: ${instead}`) : who
        return page.dated(page.labelled(secret, stance), chapter)
      }),
    },
  ],
}

const proposed: Proposable<ChangeTo<'beliefs'>> = {
  gist: ({ secret, entity, instead }) => ({
    subject: `${entity}/${wordsOnly(secret)}`,
    claim: String(instead === null),
  }),
  keys: () => [storyKey],
  needs: ({ entity }) => [{ name: entity, type: 'character' }],
  write({ tx, workId, idOf }, changes) {
    const rows = changes.map(({ change: { secret, entity, instead }, position, stamp }) => ({
      secret,
      entityId: idOf(entity, position),
      instead,
      stamp,
    }))
    return record(tx, workId, 'beliefs', rows)
  },
}

/** Someone knows a secret, or believes something else in its place. Their latest belief is the one that holds. */
export const beliefs: Kind<'beliefs'> = {
  columns: { secret: 'prose', entityId: { id: 'entities' }, instead: 'prose' },
  describe: ({ secret, entityId, instead }, { lineOf, colon }) => `${lineOf(entityId)}${colon}${instead ?? secret}`,
  flagged: 'byQuote',
  proposed,
  file,
  orderMatters: { sharing: ['secret', 'entityId'] },
  outlivesChapter: null,
}
