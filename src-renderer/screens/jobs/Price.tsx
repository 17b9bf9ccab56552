import type { Quote } from '@shared/contract/spending'
import { toFailure } from '@shared/errors'
import { showSettings } from '../../app/navigation'
import { useTranslation } from '../../i18n'
import { FailureNote } from '../../ui/FailureNote'
import { describeCost, describeUsage } from '../models/amounts'
import { CapNote } from '../models/CapNote'

/** What a job would cost, shown before it starts. */
export function Price({ quote, error }: { quote: Quote | undefined; error?: Error | null }) {
  const { t } = useTranslation()
  if (error) return <FailureNote failure={toFailure(error)} />
  if (!quote) return <p className="muted">{t('jobs.pricing')}</p>
  if (quote.calls === 0) return <p className="muted">{t('jobs.nothingToPay')}</p>
  const { cost } = quote
  return (
    <>
      <p>
        <strong>{describeCost(cost)}</strong> <span className="muted">· {describeUsage(quote)}</span>{' '}
        {cost.unpriced > 0 && (
          <button type="button" className="chapter-link" onClick={() => showSettings(true, 'costs')}>
            {t('prices.setUnknown')}
          </button>
        )}
      </p>
      <CapNote quote={quote} />
    </>
  )
}
