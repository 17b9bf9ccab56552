import i18next from 'i18next'
import type { Cost } from '@shared/contract/spending'
import { formatCost } from '@shared/money'

export const numberOrNull = (typed: string): number | null => (typed.trim() ? Number(typed) : null)

/** Empty when no call was made. */
export const describeCost = (cost: Cost | undefined): string =>
  cost ? formatCost(cost, i18next.t('spending.unknown')) : ''
