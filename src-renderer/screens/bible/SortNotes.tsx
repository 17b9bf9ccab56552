import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Dialog } from '../../ui/Dialog'
import { Price } from '../jobs/Price'
import { NeedsModel } from '../models/needs-model'

/** Asks before a note, which no model reads otherwise, is sent to one. */
export function SortNotes({ label, text, onClose }: { label: string; text: string; onClose: () => void }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const { data: quote, error } = useRead('jottings.quote', { workId, text }, { gcTime: 0 })
  const run = () => call('jottings.sort', { workId, label, text })
  return (
    <Dialog
      title={t('jottings.sort')}
      onClose={onClose}
      submit={{ label: t('jottings.start'), run, disabled: quote?.calls === 0 }}
    >
      <p>{t('jottings.sortHint')}</p>
      {quote?.calls === 0 ? <NeedsModel /> : <Price quote={quote} error={error} />}
    </Dialog>
  )
}
