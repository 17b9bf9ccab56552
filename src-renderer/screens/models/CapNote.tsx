import i18next from 'i18next'
import { capWarning, type CapWarning } from '@shared/cap-warning'
import type { Quote } from '@shared/contract/spending'
import { showSettings } from '../../app/navigation'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'

/** As things stand, or once the quoted work is done. */
export function useCapWarning(quote?: Quote): CapWarning | undefined {
  const standings = useRead('spending.standings', {}).data
  return standings && capWarning(standings, quote)
}

export const describeCapWarning = (warning: CapWarning, length: 'ahead' | 'aheadInShort' = 'ahead'): string =>
  i18next.t(`spending.${length}.${warning.kind}`, { ...warning, name: i18next.t(`spending.capName.${warning.period}`) })

/** Under a price, if that would use up a cap, or nearly. */
export function CapNote({ quote }: { quote: Quote }) {
  const { t } = useTranslation()
  const warning = useCapWarning(quote)
  if (!warning) return null
  return (
    <p role="status" className={warning.kind === 'over' ? 'alert' : undefined}>
      {describeCapWarning(warning)}{' '}
      <button type="button" className="chapter-link" onClick={() => showSettings(true, 'costs')}>
        {t('settings.costs')}
      </button>
    </p>
  )
}
