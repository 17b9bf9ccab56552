import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { useAction } from '../../app/actions'
import { call } from '../../app/bridge'
import { useRead } from '../../app/queries'
import { formatTime } from '../../i18n'
import { Button } from '../../ui/Button'
import { Empty } from '../../ui/Empty'
import { toast } from '../../ui/Toasts'
import { PathDialog } from './PathDialog'
import { Progress } from './Progress'
import { RestoreDialog } from './RestoreDialog'

const formatBytes = (bytes: number) =>
  bytes < 2 ** 20 ? `${Math.ceil(bytes / 1024)} KB` : `${(bytes / 2 ** 20).toFixed(1)} MB`

function BackUpNow() {
  const { t } = useTranslation()
  const works = useRead('works.list', {}).data ?? []
  const [workId, setWorkId] = useState('')
  const [busy, run] = useAction()
  async function backUp() {
    await call('backups.create', workId ? { workId } : {})
    toast(t('backups.made'))
  }
  return (
    <>
      <select
        className="input"
        aria-label={t('backups.what')}
        value={workId}
        onChange={({ target }) => setWorkId(target.value)}
      >
        <option value="">{t('backups.everything')}</option>
        {works.map(({ id, title }) => (
          <option key={id} value={id}>
            {title}
          </option>
        ))}
      </select>
      <Button kind="primary" disabled={busy} onClick={() => run(backUp)}>
        {t('backups.now')}
      </Button>
    </>
  )
}

export function Backups() {
  const { t } = useTranslation()
  const status = useRead('backups.status', {}).data
  const [asking, setAsking] = useState<'folder' | 'archive'>()
  const [file, setFile] = useState<string>()
  if (!status) return null
  const { folder, chosen, backups } = status
  const onClose = () => setAsking(undefined)
  const setFolder = (path: string) => call('backups.setFolder', { folder: path || null })

  return (
    <section className="stack backups">
      <div className="row">
        <h2>{t('backups.title')}</h2>
        <span className="spacer" />
        <BackUpNow />
      </div>
      <p className="muted">{t('backups.about')}</p>
      {!file && <Progress />}
      <div className="card">
        <div className="row">
          <span className="path">{folder}</span>
          <Button onClick={() => setAsking('folder')}>{t('backups.change')}</Button>
        </div>
        {!chosen && <p className="muted">{t('backups.sameDisk')}</p>}
      </div>
      {backups.length === 0 ? (
        <Empty title={t('backups.none')}>{t('backups.noneHint')}</Empty>
      ) : (
        <div className="backup-list">
          <table className="figures" aria-label={t('backups.title')}>
            <tbody>
              {backups.map((backup) => (
                <tr key={backup.file} title={backup.file}>
                  <th scope="row">{formatTime(backup.createdAt)}</th>
                  <td className="muted">{t(`backups.reason.${backup.reason}`)}</td>
                  <td className="muted">{formatBytes(backup.bytes)}</td>
                  <td>
                    <Button onClick={() => setFile(backup.file)}>{t('backups.look')}</Button>
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      <div className="row">
        <Button onClick={() => setAsking('archive')}>{t('backups.fromFile')}</Button>
      </div>
      {asking === 'folder' && (
        <PathDialog
          what="folder"
          initial={chosen ? folder : ''}
          label={t('app.save')}
          onChosen={setFolder}
          onClose={onClose}
        />
      )}
      {asking === 'archive' && (
        <PathDialog what="archive" label={t('backups.next')} onChosen={setFile} onClose={onClose} />
      )}
      {file && <RestoreDialog file={file} onClose={() => setFile(undefined)} />}
    </section>
  )
}
