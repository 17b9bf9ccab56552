import { useState } from 'react'
import { useConnection } from '../../app/http-bridge'
import { unsavedText, useSaveStatus } from '../../app/saving'
import { useTranslation } from '../../i18n'
import { Dialog } from '../../ui/Dialog'
import { download } from '../../ui/download'

/** Tells a browser's tab that its Fubi has stopped, and hands over what it could not save. */
export function ServerEnded() {
  const { t } = useTranslation()
  const ended = useConnection((connection) => connection.ended)
  const unsaved = useSaveStatus((status) => status.unsaved)
  const [closed, setClosed] = useState(false)
  if (!ended || closed) return null
  const copy = { label: t('desk.saveCopy'), run: () => download(`${t('desk.unsavedFile')}.txt`, [unsavedText()]) }
  return (
    <Dialog
      title={t('app.ended.title')}
      closeLabel={t('app.close')}
      submit={unsaved ? copy : undefined}
      onClose={() => setClosed(true)}
    >
      <p>{t('app.ended.next')}</p>
      <p className={unsaved ? 'alert' : 'muted'}>{t(unsaved ? 'app.ended.unsaved' : 'app.ended.saved')}</p>
    </Dialog>
  )
}
