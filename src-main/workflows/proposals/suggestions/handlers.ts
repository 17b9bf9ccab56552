import type { HandlersOf } from '@shared/contract'
import { suggestionSources, type Suggestion, type SuggestionBatch } from '@shared/contract/suggestions'
import { audited } from '../../../ledger/audited'
import type { Session, Store } from '../../../store/store'
import { rosterOf } from '../../../story/kinds/entities/roster'
import { orderOf, type ChapterOrder } from '../../../story/manuscript/order'
import { planText } from '../../../story/outline/versions'
import { conflictsOf } from './conflicts'
import { chosenRows, confirm, dueOf, rule } from './decide'
import { targetOf, titleInTheWay } from './enter-plans'
import { revise } from './revise'
import { isInBook, placeOf, suggestionRows, waitingCounts, type FiledSuggestion } from './suggestions'

/** `isSomebody` says whether the bible has a name, or a suggestion that waits does. */
async function present(
  session: Session,
  order: ChapterOrder,
  row: FiledSuggestion,
  isSomebody: (name: string) => boolean,
): Promise<Suggestion> {
  const { id, suggested: item, quote, volumeId } = row
  const place = placeOf(order, row)
  const target = item.kind === 'plan' && targetOf(order, row, item)
  return {
    id,
    item,
    quote,
    volumeId,
    ...place,
    due: dueOf(row, place.position),
    conflicts: await conflictsOf(session, row),
    replaces: target ? await planText(session, target) : '',
    replacesTitle: target ? await titleInTheWay(session, target, item.title) : null,
    strangers: item.kind === 'entity' ? item.relations.flatMap(({ to }) => (isSomebody(to) ? [] : to)) : [],
  }
}

export function suggestionHandlers(store: Store): HandlersOf<'suggestions'> {
  return {
    async 'suggestions.list'({ workId, sources }) {
      const order = await orderOf(store, workId)
      const rows = await suggestionRows(store, workId)
        .where('state', '=', 'pending')
        .where('source', 'in', sources ?? suggestionSources)
        .execute()
      const roster = await rosterOf(store, workId)
      const waiting = new Set(
        rows.flatMap(({ suggested: item }) => (item.kind === 'entity' ? [item.name, ...item.aliases] : [])),
      )
      const isSomebody = (name: string) => waiting.has(name) || roster.bearersOf(name).length > 0
      const batches = new Map<string, SuggestionBatch>()
      for (const row of rows.filter((each) => isInBook(order, each))) {
        const { batchId: id, source, label, note, createdAt } = row
        const batch = batches.get(id) ?? { id, source, label, note, createdAt, suggestions: [] }
        batch.suggestions.push(await present(store, order, row, isSomebody))
        batches.set(id, batch)
      }
      return [...batches.values()].reverse()
    },

    'suggestions.count': async ({ workId }) =>
      (await waitingCounts(store).where('s.workId', '=', workId).executeTakeFirst())?.count ?? 0,

    'suggestions.confirm': audited(store, 'suggestions.confirm', confirm),

    'suggestions.decline': ({ workId, ids, rationale }) =>
      store.write(workId, async (tx) => {
        for (const row of await chosenRows(tx, workId, ids)) await rule(tx, 'decline', row, rationale)
      }),

    'suggestions.reopen': audited(store, 'suggestions.reopen', async (tx, { workId, ids }) => {
      await chosenRows(tx, workId, ids, 'declined')
      await tx.db
        .updateTable('suggestions')
        .set({ state: 'pending', decisionId: null })
        .where('id', 'in', ids)
        .execute()
    }),

    'suggestions.revise': audited(store, 'suggestions.revise', revise),
  }
}
