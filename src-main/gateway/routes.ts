import type { Provider, Route, Tier } from '@shared/contract/providers'
import type { Dialect } from '../store/model-columns'
import type { Session, Tx } from '../store/store'

export interface Target {
  provider: Provider
  model: string
}

export const listProviders = ({ db }: Session): Promise<Provider[]> =>
  db.selectFrom('providers').selectAll().orderBy('id').execute()

export const chainOf = ({ db }: Session, tier: Tier): Promise<Route[]> =>
  db.selectFrom('routes').select(['providerId', 'model']).where('tier', '=', tier).orderBy('rank').execute()

export async function setChain(tx: Tx, tier: Tier, chain: readonly Route[]): Promise<void> {
  await tx.db.deleteFrom('routes').where('tier', '=', tier).execute()
  const rows = chain.map((route, rank) => ({ tier, rank, ...route }))
  if (rows.length > 0) await tx.db.insertInto('routes').values(rows).execute()
  tx.changed('providers')
}

export async function targetsOf(session: Session, routes: readonly Route[]): Promise<Target[]> {
  const providers = await listProviders(session)
  return routes.flatMap(({ providerId, model }) =>
    providers.filter(({ id }) => id === providerId).map((provider) => ({ provider, model })),
  )
}

/** An unknown model is first asked in the richest form. */
export async function dialectOf({ db }: Session, { provider, model }: Target): Promise<Dialect> {
  const row = await db
    .selectFrom('dialects')
    .select('dialect')
    .where('providerId', '=', provider.id)
    .where('model', '=', model)
    .executeTakeFirst()
  return row?.dialect ?? { structured: 'schema', asksForUsage: true }
}

export async function learnDialect({ db }: Session, { provider, model }: Target, learnt: Dialect): Promise<void> {
  const dialect = JSON.stringify(learnt)
  await db
    .insertInto('dialects')
    .values({ providerId: provider.id, model, dialect })
    .onConflict((conflict) => conflict.columns(['providerId', 'model']).doUpdateSet({ dialect }))
    .execute()
}
