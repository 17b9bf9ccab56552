import './models.css'
import { useEffect, useState } from 'react'
import type { Traffic } from '@shared/contract/providers'
import { showSettings } from '../../app/navigation'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Dot } from '../../ui/Card'
import { dotted } from '../../ui/words'
import { describeLimits } from './amounts'
import { useCapWarning } from './CapNote'

function Countdown({ until }: { until: string }) {
  const { t } = useTranslation()
  const [now, setNow] = useState(Date.now)
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000)
    return () => clearInterval(timer)
  }, [])
  const count = Math.max(1, Math.ceil((Date.parse(until) - now) / 1000))
  // A screen reader is spared each second.
  return <span aria-hidden>· {t('traffic.seconds', { count })}</span>
}

function Waiting({ traffic }: { traffic: Traffic }) {
  const { t } = useTranslation()
  const { name, waiting, until } = traffic
  const words = dotted(t('traffic.waiting', { name, count: waiting }), describeLimits(traffic))
  return (
    <span role="status" className="model-notice" title={`${words}\n${t('traffic.hint')}`}>
      <Dot tone="note" look="working" />
      <span className="one-line">{words}</span>
      {until && <Countdown key={until} until={until} />}
    </span>
  )
}

/** For every screen: the calls that wait for an account's limit, and a cap that is nearly used up. */
export function ModelNotices() {
  const { t } = useTranslation()
  const queues = useRead('providers.traffic', {}).data?.filter(({ waiting }) => waiting > 0)
  const warning = useCapWarning()
  return (
    <>
      {queues?.map((traffic) => (
        <Waiting key={traffic.providerId} traffic={traffic} />
      ))}
      {warning && (
        <button className="model-notice" onClick={() => showSettings(true, 'costs')}>
          <Dot tone="note" />
          <span className="one-line">
            {t('spending.used', { ...warning, name: t(`spending.capName.${warning.period}`) })}
          </span>
        </button>
      )}
    </>
  )
}
