import { sql } from 'kysely'
import type { Provider, Route, Tier } from '@shared/contract/providers'
import { found } from '@shared/errors'
import { cacheMarkOf, isLoopback, presetOf } from '@shared/presets'
import { chosenModel } from '../store/chosen-model'
import type { Dialect } from '../store/model-columns'
import type { Session, Store, Tx } from '../store/store'

export interface Target {
  provider: Provider
  model: string
}

/** Whose chain it is. */
export type Owner = { agent: string } | { tier: Tier; workId?: string | null }

export const listProviders = ({ db }: Session): Promise<Provider[]> =>
  db.selectFrom('providers').selectAll().orderBy('id').execute()

export const providerById = async ({ db }: Session, id: string): Promise<Provider> =>
  found(await db.selectFrom('providers').selectAll().where('id', '=', id).executeTakeFirst(), 'provider')

export const listRoutes = ({ db }: Session) => db.selectFrom('routes').selectAll().orderBy('rank').execute()
type RouteRow = Awaited<ReturnType<typeof listRoutes>>[number]

export function chainIn(rows: readonly RouteRow[], owner: Owner): Route[] {
  const owns = (row: RouteRow) =>
    'agent' in owner ? row.agent === owner.agent : row.tier === owner.tier && row.workId === (owner.workId ?? null)
  return rows.filter(owns).map(({ providerId, model }) => ({ providerId, model }))
}

/** A model that was chosen for this work, over an agent's own chain, over the work's, over the default. One never runs on into another. */
export function chainFor(
  rows: readonly RouteRow[],
  { name, tier }: { name: string; tier: Tier },
  workId: string | null,
): Route[] {
  const chosen = chosenModel()
  if (chosen) return [chosen]
  const owners: Owner[] = [{ agent: name }, { tier, workId }, { tier }]
  return owners.map((owner) => chainIn(rows, owner)).find((chain) => chain.length > 0) ?? []
}

export async function setChain(tx: Tx, owner: Owner, chain: readonly Route[]): Promise<void> {
  const old = tx.db.deleteFrom('routes')
  if ('agent' in owner) await old.where('agent', '=', owner.agent).execute()
  else
    await old
      .where('tier', '=', owner.tier)
      .where('workId', 'is not distinct from', owner.workId ?? null)
      .execute()
  const rows = chain.map((route, rank) => ({ ...owner, rank, ...route }))
  if (rows.length > 0) await tx.db.insertInto('routes').values(rows).execute()
}

/** Tells one model from another. */
export const keyOfRoute = ({ providerId, model }: Route): string => `${providerId} ${model}`

export const distinctRoutes = (routes: readonly Route[]): Route[] => [
  ...new Map(routes.map((route) => [keyOfRoute(route), route])).values(),
]

export const routeTo = ({ provider, model }: Target): Route => ({ providerId: provider.id, model })

/** A model is first asked in the richest form that its provider is known to take. */
export function firstDialect({ provider, model }: Target): Dialect {
  const preset = presetOf(provider)
  // Engines on this machine turn a schema into a grammar, which leaves the prompt and its cache alone.
  const localEngine = provider.protocol === 'openai' && isLoopback(provider.url)
  return {
    structured: preset?.structured ?? 'schema',
    asksForUsage: true,
    ignoresSchema: false,
    sharesSchema: preset?.schemaAhead ?? !localEngine,
    marksCache: provider.protocol === 'anthropic' || cacheMarkOf(preset, model) !== undefined,
  }
}

export async function dialectOf(session: Session, { provider, model }: Target): Promise<Dialect> {
  const row = await session.db
    .selectFrom('dialects')
    .select('dialect')
    .where((eb) => eb.and({ providerId: provider.id, model }))
    .executeTakeFirst()
  return row?.dialect ?? firstDialect({ provider, model })
}

/** Adds to what is known, which calls that run side by side may each do. */
export async function learnDialect(store: Store, target: Target, learnt: Partial<Dialect>): Promise<void> {
  const { provider, model } = target
  await store.db
    .insertInto('dialects')
    .values({ providerId: provider.id, model, dialect: JSON.stringify({ ...firstDialect(target), ...learnt }) })
    .onConflict((conflict) =>
      conflict
        .columns(['providerId', 'model'])
        .doUpdateSet({ dialect: sql`dialects.dialect || ${JSON.stringify(learnt)}::jsonb` }),
    )
    .execute()
}
