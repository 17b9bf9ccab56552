import type { HandlersOf } from '@shared/contract'
import type { Suggestion, SuggestionBatch } from '@shared/contract/suggestions'
import { audited } from '../../ledger/audited'
import type { Session, Store } from '../../store/store'
import { rosterOf } from '../../story/kinds/entities/roster'
import { orderOf, type ChapterOrder } from '../../story/manuscript/order'
import { planText } from '../../story/outline/versions'
import { dueOf, placeOf, suggestionRows, waitingCounts } from './batches'
import { checkConflicts } from './conflicts'
import { isInBook, type SuggestionRow } from './proposals'
import { revise } from './revise'
import { chosenRows, confirm, decline, reopen } from './rulings'
import { targetOf, titleInTheWay } from './write-plans'

/** `isSomebody` says whether the bible has a name, or a suggestion that waits does. */
async function present(
  session: Session,
  order: ChapterOrder,
  row: SuggestionRow,
  isSomebody: (name: string) => boolean,
): Promise<Suggestion> {
  const { id, change: item, quote, volumeId, conflicts } = row
  const place = placeOf(order, row)
  const target = item.kind === 'plan' && targetOf(order, row, item)
  return {
    id,
    item,
    quote,
    volumeId,
    ...place,
    due: dueOf(row, place.position),
    conflicts,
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
        .where('source', 'in', sources)
        .where(isInBook)
        .execute()
      const roster = await rosterOf(store, workId)
      const waiting = new Set(
        rows.flatMap(({ change: item }) => (item.kind === 'entity' ? [item.name, ...item.aliases] : [])),
      )
      const isSomebody = (name: string) => waiting.has(name) || roster.bearersOf(name).length > 0
      const batches = new Map<string, SuggestionBatch>()
      for (const row of await checkConflicts(store, rows)) {
        const { batchId: id, source, label, note, createdAt } = row
        const batch = batches.get(id) ?? { id, source, label, note, createdAt, suggestions: [] }
        batch.suggestions.push(await present(store, order, row, isSomebody))
        batches.set(id, batch)
      }
      return [...batches.values()].reverse()
    },

    async 'suggestions.count'({ workId, sources }) {
      const counts = waitingCounts(store).where('p.workId', '=', workId).where('source', 'in', sources)
      return (await counts.executeTakeFirst())?.count ?? 0
    },

    async 'suggestions.archive'({ workId, limit }) {
      const rows = await suggestionRows(store, workId)
        .where('state', '<>', 'pending')
        .where(isInBook)
        .clearOrderBy()
        .orderBy('decisionId', 'desc')
        .limit(limit)
        .execute()
      return rows.map(({ id, change: item, source, state }) => ({ id, item, source, state }))
    },

    'suggestions.confirm': audited(store, 'suggestions.confirm', confirm),

    'suggestions.decline': ({ rationale, ...choice }) =>
      store.write(choice.workId, async (tx) => decline(tx, choice.workId, await chosenRows(tx, choice), rationale)),

    'suggestions.reopen': audited(store, 'suggestions.reopen', reopen),

    'suggestions.revise': audited(store, 'suggestions.revise', revise),
  }
}
