import type { FieldDef } from '@shared/bible/schema'
import type { HandlersOf } from '@shared/contract'
import type { Held } from '@shared/contract/bible'
import { FubiError } from '@shared/errors'
import { audit } from '../../ledger/audit'
import type { Store } from '../../store/store'
import { showStamp } from '../memory/stamps'
import { exportBible, importBible } from './file'
import { factHistory } from '../kinds/facts/history'
import { mentionsOf } from '../kinds/entities/mentions'
import { isProtagonist, rosterAsOf } from '../kinds/entities/roster'
import { everything, shownToAuthor, viewOf, type BibleView } from '../kinds/facts/view'

function plainValue(field: FieldDef | undefined, values: readonly Held[]) {
  const { value = '', text = '' } = values.at(-1) ?? {}
  if (field?.kind === 'list') return values.map((each) => each.text)
  if (field?.kind === 'counter') return value === '' ? null : Number(value)
  if (field?.kind === 'number') return Number(text)
  return field?.kind === 'boolean' ? value === 'true' : field?.kind === 'enum' ? value : text
}

export function bibleHandlers(store: Store): HandlersOf<'bible'> {
  const viewAsOf = async (asked: { workId: string; asOf?: string | null }) =>
    viewOf(store, asked.workId, await rosterAsOf(store, asked))

  /** The entities with a searchable field that holds the words by now. */
  async function holding(view: BibleView, workId: string, words: string): Promise<Set<string>> {
    const rows = await store.db
      .selectFrom('facts')
      .select('entityId')
      .distinct()
      .where('workId', '=', workId)
      // Ignoring case takes several times as long, and Chinese has none.
      .where('value', words === words.toUpperCase() ? 'like' : 'ilike', `%${words.replace(/[\\%_]/g, '\\$&')}%`)
      .execute()
    const entities = [...new Set(rows.flatMap(({ entityId }) => view.known.get(entityId ?? '') ?? []))]
    const cards = await view.cards(entities, { sees: ({ searchable }) => searchable })
    const matches = cards.filter(({ fields }) =>
      fields.some(({ values }) => values.some(({ text }) => text.toLowerCase().includes(words))),
    )
    return new Set(matches.map(({ id }) => id))
  }

  return {
    async 'bible.entries'({ search, ...asked }) {
      const view = await viewAsOf(asked)
      const entries = view.known.where(() => true).map((entity) => view.entry(entity))
      if (!search) return entries
      const words = search.toLowerCase()
      const inFields = await holding(view, asked.workId, words)
      return entries.filter(
        ({ id, name, aliases }) =>
          inFields.has(id) || [name, ...aliases].some((each) => each.toLowerCase().includes(words)),
      )
    },

    async 'bible.profile'({ entityId, ...asked }) {
      const view = await viewAsOf(asked)
      const { known } = view
      const { order } = known
      const entity = known.get(entityId)
      if (!entity) return null
      const names = known
        .selvesOf(entity)
        .flatMap((self) => [
          ...(self !== entity && self.merge
            ? [{ ...showStamp(order, self.merge), name: self.name, merged: true }]
            : []),
          ...self.aliases
            .filter((alias) => known.reached(alias))
            .map((alias) => ({ ...showStamp(order, alias), name: alias.name, merged: false })),
        ])
      const countIn = (await mentionsOf(store, asked.workId)).counter(known, entity)
      const appearances = order.chapters
        .slice(0, known.position)
        .map(({ id, position }) => ({ position, count: countIn?.(id) ?? 0 }))
        .filter(({ count }) => count > 0)
      return { entry: { ...view.entry(entity), since: entity.chapterId }, names, appearances }
    },

    async 'bible.state'({ subject, historyOf, ...asked }) {
      const view = await viewAsOf(asked)
      if (subject === 'work' || subject === 'chapter') {
        return {
          fields: await view.narrative(subject, everything),
          log: await factHistory(store, asked.workId, view, subject, historyOf),
        }
      }
      const entity = view.known.get(subject)
      if (!entity) return { fields: [], log: [] }
      const [card] = await view.cards([entity], everything)
      return { fields: card?.fields ?? [], log: await factHistory(store, asked.workId, view, entity, historyOf) }
    },

    async 'bible.sheet'({ name, ...asked }) {
      const view = await viewAsOf(asked)
      const entity = view.known.meantBy(name)
      const [card] = await view.cards(entity ? [entity] : [], everything)
      if (!card) throw new FubiError('not_found', `Nobody is called "${name}" by that chapter.`)
      const fields = card.fields.map(
        ({ field, values }) => [field, plainValue(view.catalog.field(card.type, field), values)] as const,
      )
      return { name: card.name, aliases: card.aliases, fields: Object.fromEntries(fields) }
    },

    async 'bible.cast'({ workId, chapterId }) {
      const view = await viewAsOf({ workId, asOf: chapterId })
      const counts = (await mentionsOf(store, workId)).counts(chapterId, view.known)
      const named = [...counts].sort(([, a], [, b]) => b - a).map(([entity]) => entity)
      return view.cards([...new Set([...view.known.where(isProtagonist), ...named])], {
        ...shownToAuthor,
        listLimit: 6,
      })
    },

    async 'bible.card'({ workId, chapterId, name }) {
      const view = await viewAsOf({ workId, asOf: chapterId })
      const entity = view.known.called(name)
      return (await view.cards(entity ? [entity] : [], { ...shownToAuthor, listLimit: 6 }))[0] ?? null
    },

    async 'bible.names'({ workId, chapterId }) {
      const known = await rosterAsOf(store, { workId, asOf: chapterId })
      return known.roster.names.filter((name) => known.called(name))
    },

    'bible.import': ({ workId, file }) =>
      store.write(workId, async (tx) => {
        const { warnings, ...added } = await importBible(tx, workId, file)
        await audit(tx, { workId, actor: 'author', action: 'bible.import', detail: added })
        return { ...added, warnings }
      }),

    'bible.export': ({ workId }) => exportBible(store, workId),
  }
}
