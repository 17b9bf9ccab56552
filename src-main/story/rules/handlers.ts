import type { Updateable } from 'kysely'
import type { HandlersOf } from '@shared/contract'
import { found } from '@shared/errors'
import { audit } from '../../ledger/audit'
import type { Tables } from '../../store/schema'
import type { Store, Tx } from '../../store/store'
import { workOf } from '../manuscript/works'
import { addRule, ownerOf, rulesOf } from './rules'

async function change(tx: Tx, workId: string, ruleId: string, values: Updateable<Tables['rules']>): Promise<void> {
  const row = await tx.db
    .updateTable('rules')
    .set({ id: ruleId, ...values })
    .where('id', '=', ruleId)
    .where((eb) => eb('workId', '=', workId).or('workId', 'is', null))
    .returning('workId')
    .executeTakeFirst()
  const detail = { id: ruleId, changed: Object.keys(values) }
  await audit(tx, { ...found(row, 'rule'), actor: 'author', action: 'rule.changed', detail })
}

/** Any rule may be, or become, the library's, so these writes are the library's too, and every work hears of them. */
export function ruleHandlers(store: Store): HandlersOf<'rules'> {
  return {
    'rules.list': ({ workId }) => rulesOf(store, workId),

    'rules.add': ({ workId, ...rule }) => store.write(null, async (tx) => ({ id: await addRule(tx, workId, rule) })),

    'rules.update': ({ workId, ruleId, level, fromStart, ...values }) =>
      store.write(null, async (tx) => {
        const old = (await rulesOf(tx, workId)).find(({ id }) => id === ruleId)
        const owner = level && level !== old?.level ? ownerOf(await workOf(tx, workId), level) : undefined
        const freed = fromStart === true || owner?.workId === null
        await change(tx, workId, ruleId, { ...values, ...owner, ...(freed && { chapterId: null }) })
      }),

    'rules.setRemoved': ({ workId, ruleId, removed }) =>
      store.write(null, (tx) => change(tx, workId, ruleId, { removed })),
  }
}
