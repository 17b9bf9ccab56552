import { sql } from 'kysely'
import type { ModelTerms, Provider, Route } from '@shared/contract/providers'
import type { Caps } from '@shared/contract/spending'
import { converted } from '@shared/money'
import { presetOf, type Currency } from '@shared/presets'
import type { Dialect, Listing } from '../store/model-columns'
import type { Session, Store, Tx } from '../store/store'
import type { ListedModel } from './adapters/adapter'
import { capsOf, noCaps } from './caps'
import { tellsWindow } from './discovery'
import { catalogueEntry, restated, tariffAt, type Tariff } from './prices'
import { qwenTariff } from './qwen-prices'
import { firstDialect, type Target } from './routes'

/** What is known of a model: the author's word, over the provider's, over the list of prices. */
export interface KnownModel {
  target: Target
  dialect: Dialect
  own: ModelTerms
  listed: { tariff: Tariff | null; window: number | null }
  tariff: Tariff | null
  window: number | null
  maxOutput: number | undefined
  /** What a dollar is in the provider's currency. */
  dollar: number
}

function listTariff(target: Target, dollars: Tariff | undefined, yuanPerDollar: number): Tariff | null {
  const { provider } = target
  if (presetOf(provider)?.destination === 'machine') return { charge: () => 0, approximate: false }
  if (dollars) return restated(dollars, 'USD', provider.currency, yuanPerDollar)
  const yuan = qwenTariff(target)
  return yuan ? restated(yuan, 'CNY', provider.currency, yuanPerDollar) : null
}

interface Stored extends Provider {
  asked: string
  dialect: Dialect | null
  listing: Listing | null
  terms: ModelTerms | null
  caps: Caps | null
}

async function knownFrom({ asked: model, dialect, listing, terms, caps, ...provider }: Stored): Promise<KnownModel> {
  const target = { provider, model }
  const own = terms ?? { price: null, window: null }
  const entry = await catalogueEntry(target)
  const { yuanPerDollar } = caps ?? noCaps
  const listed = {
    tariff: listTariff(target, listing?.price ? tariffAt(listing.price) : entry?.dollars, yuanPerDollar),
    window: listing?.window ?? entry?.window ?? presetOf(provider)?.assumedWindow ?? null,
  }
  // A local server cannot hold more than it says that it has loaded.
  const loaded = tellsWindow(provider.preset) ? listing?.window : undefined
  return {
    ...{ target, own, listed, maxOutput: listing?.maxOutput },
    dialect: dialect ?? firstDialect(target),
    tariff: own.price ? tariffAt(own.price) : listed.tariff,
    window: own.window ? Math.min(own.window, loaded ?? Infinity) : listed.window,
    dollar: converted(1, 'USD', provider.currency, yuanPerDollar),
  }
}

/** In the order of the routes, less those whose provider is gone. */
export async function modelsOf({ db }: Session, routes: readonly Route[]): Promise<KnownModel[]> {
  const { rows } = await sql<Stored>`
    SELECT p.*, r.model AS asked, m.listing, m.terms, (SELECT caps FROM spending_caps),
      (SELECT dialect FROM dialects d WHERE d.provider_id = p.id AND d.model = r.model)
    FROM unnest(${routes.map(({ providerId }) => providerId)}::text[], ${routes.map(({ model }) => model)}::text[])
      WITH ORDINALITY r (provider_id, model, rank)
    JOIN providers p ON p.id = r.provider_id
    LEFT JOIN models m ON m.provider_id = p.id AND m.model = r.model
    ORDER BY r.rank`.execute(db)
  return Promise.all(rows.map(knownFrom))
}

export async function keepListings(store: Store, providerId: string, models: readonly ListedModel[]): Promise<void> {
  const byId = new Map(models.map(({ id, ...listing }): [string, Listing] => [id, listing]))
  if (byId.size === 0) return
  await store.db
    .insertInto('models')
    .values([...byId].map(([model, listing]) => ({ providerId, model, listing: JSON.stringify(listing) })))
    .onConflict((conflict) =>
      conflict
        .columns(['providerId', 'model'])
        .doUpdateSet((eb) => ({ listing: eb.ref('excluded.listing').$castTo<string>() }))
        .whereRef('models.listing', 'is distinct from', 'excluded.listing'),
    )
    .execute()
}

/** Restates the author's own prices for a provider in its new currency, so that they stay the same amounts of money. */
export async function convertPrices(tx: Tx, providerId: string, from: Currency, to: Currency): Promise<void> {
  const { yuanPerDollar } = await capsOf(tx)
  const inNew = (rate: number) => Number(converted(rate, from, to, yuanPerDollar).toPrecision(6))
  const rows = await tx.db
    .selectFrom('models')
    .select(['model', 'terms'])
    .where('providerId', '=', providerId)
    .execute()
  for (const { model, terms } of rows) {
    if (!terms?.price) continue
    const price = Object.fromEntries(Object.entries(terms.price).map(([kind, rate]) => [kind, rate && inNew(rate)]))
    await tx.db
      .updateTable('models')
      .set({ terms: JSON.stringify({ ...terms, price }) })
      .where((eb) => eb.and({ providerId, model }))
      .execute()
  }
}
