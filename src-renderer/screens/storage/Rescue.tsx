import './storage.css'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { toFailure, type Failure } from '@shared/errors'
import { call } from '../../app/bridge'
import { useRead } from '../../app/queries'
import { describeFailure, formatTime } from '../../i18n'
import { Button } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { Empty } from '../../ui/Empty'
import { toast } from '../../ui/Toasts'
import { MoveDialog, startOver } from './MoveDialog'
import { PathDialog } from './PathDialog'
import { ArchivedWork } from './RestoreDialog'

/** Why the library did not open, and what the author can do about it. */
export function Rescue({ failure }: { failure: Failure }) {
  const { t } = useTranslation()
  const { rescue, server, fixed } = useRead('storage.status', {}).data ?? {}
  const [asking, setAsking] = useState<'archive' | 'server'>()
  const [busy, setBusy] = useState<'app.opening' | 'rescue.recovering'>()
  const [latest, setLatest] = useState(failure)
  const onClose = () => setAsking(undefined)

  async function recover(file: string) {
    const { setAside } = await call('storage.recover', { file })
    if (setAside) toast(t('rescue.setAside', { folder: setAside }), { tone: 'alert' })
    startOver()
  }
  function attempt(doing: typeof busy, action: () => Promise<unknown>) {
    setBusy(doing)
    action()
      .catch((error: unknown) => setLatest(toFailure(error)))
      .finally(() => setBusy(undefined))
  }

  return (
    <fieldset className="rescue stack" disabled={busy !== undefined}>
      <Empty title={t('app.cannotOpen')}>{describeFailure(latest)}</Empty>
      {rescue && (
        <Card tone="good" title={t('rescue.newest', { time: formatTime(rescue.createdAt) })}>
          {rescue.works.map((work) => (
            <ArchivedWork key={work.id} work={work} />
          ))}
          <p className="muted">{t('rescue.about')}</p>
          <div className="row">
            <Button kind="primary" onClick={() => attempt('rescue.recovering', () => recover(rescue.file))}>
              {t('rescue.recover')}
            </Button>
          </div>
        </Card>
      )}
      <div className="row">
        <Button onClick={() => attempt('app.opening', () => call('storage.reopen', {}).then(startOver))}>
          {t('rescue.retry')}
        </Button>
        {server && !fixed && <Button onClick={() => setAsking('server')}>{t('rescue.server')}</Button>}
        {failure.code === 'library_unavailable' && !fixed && (
          <Button onClick={() => setAsking('archive')}>{t('rescue.other')}</Button>
        )}
      </div>
      <p role="status">{busy && t(busy)}</p>
      {asking === 'archive' && (
        <PathDialog what="archive" label={t('rescue.recover')} onChosen={recover} onClose={onClose} />
      )}
      {asking === 'server' && server && <MoveDialog to="server" shutAt={server} onClose={onClose} />}
    </fieldset>
  )
}
