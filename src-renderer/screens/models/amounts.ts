import i18next from 'i18next'
import type { Cost, Quote } from '@shared/contract/spending'
import { formatCost } from '@shared/money'

export const numberOrNull = (typed: string): number | null => (typed.trim() ? Number(typed) : null)

/** Empty when no call was made. */
export const describeCost = (cost: Cost | undefined): string =>
  cost ? formatCost(cost, i18next.t('spending.unknown')) : ''

/** The calls and tokens behind a price. */
export const describeUsage = ({ calls, inputTokens, cachedTokens, outputTokens }: Quote): string =>
  i18next.t('spending.usage', {
    calls: i18next.t('reports.calls', { count: calls }),
    cached: cachedTokens > 0 ? i18next.t('spending.cached', { cachedTokens }) : '',
    inputTokens,
    outputTokens,
  })
