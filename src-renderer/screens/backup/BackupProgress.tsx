import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'

/** The backup, restore or purge that is under way, if any. */
export function BackupProgress() {
  const { t } = useTranslation()
  const running = useRead('backups.status', {}).data?.running
  if (!running) return null
  const label = t(`backup.running.${running.task}`)
  return (
    <div className="row">
      {label}
      <progress aria-label={label} value={running.share || undefined} />
      <Button onClick={() => act(() => call('backups.cancel', {}))}>{t('app.stop')}</Button>
    </div>
  )
}
