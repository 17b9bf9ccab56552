import { useTranslation } from 'react-i18next'
import type { Quote } from '@shared/contract/spending'
import { showSettings } from '../../app/navigation'
import { describeCost } from '../settings/amounts'

/** What a job would cost, shown before it starts. */
export function Price({ quote }: { quote: Quote | undefined }) {
  const { t } = useTranslation()
  if (!quote) return <p className="muted">{t('jobs.pricing')}</p>
  if (quote.calls === 0) return <p className="muted">{t('jobs.nothingToPay')}</p>
  const { cost, refitted, ...counts } = quote
  return (
    <p>
      <strong>{describeCost(cost)}</strong> <span className="muted">{t('spending.quoteDetail', counts)}</span>{' '}
      {cost.unpriced > 0 && (
        <button type="button" className="chapter-link" onClick={() => showSettings(true, 'costs')}>
          {t('prices.setUnknown')}
        </button>
      )}
    </p>
  )
}
