import { capPeriods, type Caps } from '@shared/contract/spending'
import { FubiError } from '@shared/errors'
import { converted, formatMoney } from '@shared/money'
import { currencies } from '@shared/presets'
import type { Run } from '../ledger/runs'
import { spent, startOf } from '../ledger/spending'
import { cachedForLibrary } from '../store/cache'
import type { Session } from '../store/store'
import type { Target } from './routes'

const noCaps: Caps = { currency: 'CNY', run: null, day: null, month: null, yuanPerDollar: 7.2 }

export const capsOf = cachedForLibrary(
  ['providers'],
  async ({ db }) => (await db.selectFrom('spendingCaps').select('caps').executeTakeFirst())?.caps ?? noCaps,
)

/** Refuses a call whose quote would take spending past a cap, and one with no price, which no cap could hold. */
export async function assertWithinCaps(
  session: Session,
  run: Run,
  { provider, model }: Target,
  quoted: number | null,
): Promise<void> {
  if (quoted === 0) return
  const caps = await capsOf(session)
  for (const period of capPeriods) {
    const limit = caps[period]
    if (limit === null) continue
    if (quoted === null) {
      const message = `Nothing was sent: a spending cap is set, and ${model} has no price. Enter its price in the settings.`
      throw new FubiError('price_unknown', message, { model })
    }
    const { amounts } = await spent(session, period === 'run' ? { runIds: [run.id] } : { since: startOf(period) })
    amounts[provider.currency] = (amounts[provider.currency] ?? 0) + quoted
    const total = currencies.reduce(
      (sum, each) => sum + converted(amounts[each] ?? 0, each, caps.currency, caps.yuanPerDollar),
      0,
    )
    if (total <= limit) continue
    const details = {
      cap: formatMoney(limit, caps.currency),
      total: formatMoney(total, caps.currency),
      context: period,
    }
    const message = `Nothing was sent: this call would bring the ${period}'s spending to ${details.total}, past its cap of ${details.cap}. Raise the cap in the settings to go on.`
    throw new FubiError('over_cap', message, details)
  }
}
