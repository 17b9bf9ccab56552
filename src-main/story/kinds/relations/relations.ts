import type { HandlersOf } from '@shared/contract'
import type { Relation } from '@shared/contract/world'
import { invalid } from '@shared/errors'
import { groupBy } from '@shared/group-by'
import { audited } from '../../../ledger/audited'
import { derived } from '../../../store/derived'
import type { Session, Store } from '../../../store/store'
import { authorsStamp } from '../../memory/evidence'
import { inStoryOrder, isStale, record, showStamp, type Row } from '../../memory/stamps'
import { keptStanding } from '../../memory/standing-cache'
import { rosterAsOf, rosterOf, type Entity, type KnownRoster } from '../entities/roster'
import { catalogOf, ensureType, readValues } from '../../memory/schemas'

const byParty = derived((rows: readonly Row<'relations'>[]) => groupBy(rows, ({ fromId, toId }) => [fromId, toId]))

/** The relations that have begun by the point that `known` has reached, ended ones too; with `of`, only theirs. */
export async function relationsAt(
  session: Session,
  workId: string,
  known: KnownRoster,
  of?: readonly Entity[],
): Promise<Relation[]> {
  const rows = await keptStanding(session, workId, 'relations')
  const catalog = await catalogOf(session, workId)
  const theirs = of?.flatMap((entity) => known.selvesOf(entity)).flatMap(({ id }) => byParty(rows).get(id) ?? [])
  const reached = [...new Set(theirs ?? rows)].filter((row) => known.reached(row)).sort(inStoryOrder(known.order))

  const relations: Relation[] = []
  const current = new Map<string, Relation>()
  for (const row of reached) {
    const [from, to] = [known.get(row.fromId), known.get(row.toId)]
    if (!from || !to || from === to) continue
    const key = [from.id, to.id, row.type].join('\n')
    const { id, position, source, quote, state } = showStamp(known.order, row)
    const running = current.get(key)
    if (running) running.until = position
    current.delete(key)
    if (row.ended || isStale(row)) continue
    const relation = {
      id,
      position,
      source,
      quote,
      state,
      from: { id: from.id, name: from.name },
      to: { id: to.id, name: to.name },
      type: row.type,
      typeLabel: catalog.label(row.type),
      values: row.fieldValues,
      until: null,
    }
    relations.push(relation)
    current.set(key, relation)
  }
  return relations
}

export function relationHandlers(store: Store): HandlersOf<'relations'> {
  return {
    async 'relations.list'({ entityId, ...asked }) {
      const known = await rosterAsOf(store, asked)
      return relationsAt(store, asked.workId, known, entityId ? [known.get(entityId) ?? []].flat() : undefined)
    },

    'relations.record': audited(store, 'relation.record', async (tx, { workId, ended, since, values, ...relation }) => {
      const roster = await rosterOf(tx, workId)
      const [fromId, toId] = [roster.get(relation.fromId).id, roster.get(relation.toId).id]
      if (fromId === toId) throw invalid('relation_to_itself', 'A relation needs two different entries.')
      const type = await ensureType(tx, workId, 'relation', relation.type)
      const fieldValues = JSON.stringify(readValues(await catalogOf(tx, workId), type, values))
      await record(tx, workId, 'relations', [
        { fromId, toId, type, ended, fieldValues, stamp: await authorsStamp(tx, workId, since) },
      ])
    }),
  }
}
