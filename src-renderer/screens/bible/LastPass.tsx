import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Dialog } from '../../ui/Dialog'
import { Price } from '../jobs/Price'

/** Offers, at its price, the look for doubles and missed payoffs with which reading a whole book ends. */
export function LastPassDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const { data: quote, error } = useRead('parse.lastPassQuote', { workId })
  const run = () => call('parse.lastPass', { workId })
  return (
    <Dialog title={t('people.askModel')} onClose={onClose} submit={{ label: t('app.start'), run }}>
      <p>{t('people.askModelHint')}</p>
      <Price quote={quote} error={error} />
    </Dialog>
  )
}
