import type { HandlersOf } from '@shared/contract'
import type { Secret } from '@shared/contract/secrets'
import { found } from '@shared/errors'
import { groupBy } from '@shared/group-by'
import { audited } from '../../../ledger/audited'
import type { Session, Store } from '../../../store/store'
import { saveByAuthor } from '../../memory/evidence'
import { inStoryOrder, isStale, setRetracted, showStamp } from '../../memory/stamps'
import { keptStanding } from '../../memory/standing-cache'
import { rosterAsOf, rosterOf, type KnownRoster } from '../entities/roster'

/** The secrets as far as `known` has reached, the oldest first. */
export async function secretsAt(session: Session, workId: string, known: KnownRoster): Promise<Secret[]> {
  const rows = (await keptStanding(session, workId, 'beliefs')).filter((row) => known.reached(row) && !isStale(row))
  const bySecret = groupBy(rows.sort(inStoryOrder(known.order)), ({ secret }) => secret)
  return Array.from(bySecret, ([secret, own]) => {
    const latest = new Map<string, Secret['beliefs'][number]>()
    for (const row of own) {
      const { id: entityId, name } = known.get(row.entityId) ?? {}
      // Whoever hears it a second time has known it since the first.
      if (!entityId || !name || latest.get(entityId)?.instead === row.instead) continue
      latest.set(entityId, { ...showStamp(known.order, row), entityId, name, instead: row.instead })
    }
    return { secret, beliefs: [...latest.values()] }
  }).filter(({ beliefs }) => beliefs.length > 0)
}

export function secretHandlers(store: Store): HandlersOf<'secrets'> {
  return {
    'secrets.list': async (asked) => secretsAt(store, asked.workId, await rosterAsOf(store, asked)),

    'secrets.record': audited(store, 'secret.record', async (tx, { workId, beliefId: oldId, since, ...belief }) => {
      const { id: entityId } = (await rosterOf(tx, workId)).get(belief.entityId)
      await saveByAuthor(tx, 'beliefs', { workId, oldId, since }, { ...belief, entityId })
    }),

    'secrets.reword': audited(store, 'secret.reword', async (tx, { workId, secret, words }) => {
      const ids = (await keptStanding(tx, workId, 'beliefs')).flatMap((row) => (row.secret === secret ? row.id : []))
      found(ids[0], 'secret')
      if (words === null) await setRetracted(tx, workId, ids, true)
      else await tx.db.updateTable('beliefs').set({ secret: words }).where('id', 'in', ids).execute()
    }),
  }
}
