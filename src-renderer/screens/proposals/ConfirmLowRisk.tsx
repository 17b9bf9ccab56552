import type { ReactNode } from 'react'
import { useAction } from '../../app/actions'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { toast } from '../../ui/Toasts'
import { OpenJobs } from '../jobs/OpenJobs'

/** What waits in the whole book, and the one decision that confirms all of low risk. */
export function ConfirmLowRisk({ children }: { children?: ReactNode }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const [busy, run] = useAction()
  const waiting = useRead('proposals.waiting', { workId }).data
  if (!waiting || waiting.low + waiting.toLookAt === 0) return null
  async function confirm(): Promise<void> {
    const { confirmed } = await call('proposals.confirmLowRisk', { workId })
    toast(t('catchUp.rest.confirmed', { count: confirmed }), { tone: 'good' })
  }
  return (
    <>
      <div className="row wrap">
        <span className="spacer">{t('catchUp.rest.waiting', waiting)}</span>
        {children}
        {waiting.low > 0 && (
          <Button kind="primary" busy={busy} onClick={() => run(confirm)}>
            {t('catchUp.rest.confirm', { count: waiting.low })}
          </Button>
        )}
      </div>
      <OpenJobs kind="remember" />
    </>
  )
}
