import type { ReactNode } from 'react'
import { useAction } from '../../app/actions'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { useOpenJobs } from '../jobs/OpenJobs'
import { Price } from '../jobs/Price'
import { NeedsModel } from '../models/needs-model'

/** The price of reading a range, and the button that starts it. Nothing while another reading is unfinished. */
export function ReadChapters({ children, ...range }: { from: number; to?: number; children?: ReactNode }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const [busy, run] = useAction()
  const providers = useRead('providers.list', {}).data?.providers
  const unfinished = useOpenJobs('parse', workId).some(({ state }) => state !== 'done')
  const { data: quote, error } = useRead(
    'parse.quote',
    { workId, ...range },
    { enabled: Boolean(providers?.length) && !unfinished },
  )
  if (!providers || unfinished) return null
  if (providers.length === 0) return <NeedsModel why={t('catchUp.needsModel')} />
  return (
    <>
      {children}
      <div className="row">
        <Button
          kind="primary"
          busy={busy}
          disabled={!quote?.chapters}
          onClick={() => run(() => call('parse.start', { workId, ...range }))}
        >
          {t('catchUp.read', { count: quote?.chapters ?? 0 })}
        </Button>
        <Price quote={quote} error={error} />
      </div>
    </>
  )
}
