import './backup.css'
import { useState } from 'react'
import { toFailure, type Failure } from '@shared/errors'
import { call } from '../../app/bridge'
import { useRead } from '../../app/queries'
import { describeFailure, useTranslation } from '../../i18n'
import { formatMoment } from '../../i18n/formats'
import { Button } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { toast } from '../../ui/Toasts'
import { MoveDialog, startOver } from './MoveDialog'
import { PathDialog } from './PathDialog'
import { ArchivedWork } from './RestoreDialog'

/** Why the library did not open, and what the author can do about it. */
export function Rescue({ failure }: { failure: Failure }) {
  const { t } = useTranslation()
  const { rescue, server, fixed } = useRead('storage.status', {}).data ?? {}
  const [asking, setAsking] = useState<'archive' | 'server'>()
  const [doing, setDoing] = useState<'retry' | 'recover'>()
  const [latest, setLatest] = useState(failure)
  const mendable = failure.code === 'library_unavailable' && !fixed
  const silent = latest.details?.why === 'database_silent'
  const onClose = () => setAsking(undefined)

  async function recover(file: string) {
    const { setAside } = await call('storage.recover', { file })
    if (setAside) toast(t('rescue.setAside', { folder: setAside }), { tone: 'alert' })
    startOver()
  }
  const attempt = (what: typeof doing, action: () => Promise<unknown>) => ({
    busy: doing === what,
    onClick() {
      setDoing(what)
      action()
        .catch((error: unknown) => setLatest(toFailure(error)))
        .finally(() => setDoing(undefined))
    },
  })

  return (
    <fieldset className="rescue stack" disabled={doing !== undefined}>
      <h1 className="row">
        <span className="seal" aria-hidden>
          伏
        </span>
        {t('rescue.title')}
      </h1>
      <p role="alert">{silent ? t('rescue.silent') : describeFailure(latest)}</p>
      {rescue && (
        <Card tone="good" title={t('rescue.newest', { time: formatMoment(rescue.createdAt) })}>
          <div className="stack short-list">
            {rescue.works.map((work) => (
              <ArchivedWork key={work.id} work={work} />
            ))}
          </div>
          <p className="muted">{t('rescue.about')}</p>
          <div>
            <Button kind="primary" {...attempt('recover', () => recover(rescue.file))}>
              {t('rescue.recover')}
            </Button>
          </div>
        </Card>
      )}
      {mendable && !rescue && <p className="muted">{t('rescue.noBackup')}</p>}
      <div className="row wrap">
        <Button {...attempt('retry', () => call('storage.reopen', {}).then(startOver))}>{t('app.retry')}</Button>
        {server && !fixed && <Button onClick={() => setAsking('server')}>{t('rescue.server')}</Button>}
        {mendable && <Button onClick={() => setAsking('archive')}>{t('rescue.other')}</Button>}
      </div>
      {silent && (
        <details className="fold">
          <summary>{t('rescue.details')}</summary>
          <code className="muted small">{latest.message}</code>
        </details>
      )}
      {asking === 'archive' && (
        <PathDialog what="archive" label={t('rescue.recover')} onChosen={recover} onClose={onClose} />
      )}
      {asking === 'server' && server && <MoveDialog to="server" shutAt={server} onClose={onClose} />}
    </fieldset>
  )
}
