import { useState } from 'react'
import { act, useAction } from '../../app/actions'
import { call, inDesktop } from '../../app/bridge'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { formatBytes, formatMoment } from '../../i18n/formats'
import { Button } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { Empty } from '../../ui/Empty'
import { Select } from '../../ui/Field'
import { Section } from '../../ui/Section'
import { toast } from '../../ui/Toasts'
import { BackupProgress } from './BackupProgress'
import { PathDialog } from './PathDialog'
import { RestoreDialog } from './RestoreDialog'

function BackUpNow() {
  const { t } = useTranslation()
  const works = useRead('works.list', {}).data ?? []
  const [workId, setWorkId] = useState('')
  const [busy, run] = useAction()
  async function backUp() {
    await call('backups.create', workId ? { workId } : {})
    toast(t('backup.made'), { tone: 'good' })
  }
  return (
    <>
      <Select
        label={t('backup.what')}
        value={workId}
        options={[['', t('backup.everything')], ...works.map(({ id, title }) => [id, title] as const)]}
        onChange={setWorkId}
      />
      <Button kind="primary" busy={busy} onClick={() => run(backUp)}>
        {t('backup.now')}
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
  const chooseFile = async () =>
    inDesktop ? setFile((await call('storage.choose', { what: 'archive' })) ?? undefined) : setAsking('archive')

  return (
    <Section title={t('backup.title')} hint={t('backup.about')} tools={<BackUpNow />}>
      {!file && <BackupProgress />}
      <div className="card">
        {backups.length === 0 ? (
          <Empty title={t('backup.none')}>{t('backup.noneHint')}</Empty>
        ) : (
          <div className="short-list">
            <table className="figures" aria-label={t('backup.title')}>
              <tbody>
                {backups.map((backup) => (
                  <tr key={backup.file} title={backup.file}>
                    <th scope="row">{formatMoment(backup.createdAt)}</th>
                    <td className="muted">{t(`backup.reason.${backup.reason}`)}</td>
                    <td className="muted">{formatBytes(backup.bytes)}</td>
                    <td>
                      <Button onClick={() => setFile(backup.file)}>{t('backup.look')}</Button>
                    </td>
                  </tr>
                ))}
              </tbody>
            </table>
          </div>
        )}
      </div>
      <div>
        <Button onClick={() => act(chooseFile)}>{t('backup.fromFile')}</Button>
      </div>
      <Card title={t('backup.folder')} tone={chosen ? undefined : 'note'}>
        <div className="row">
          <span className="spacer">{folder}</span>
          <Button onClick={() => setAsking('folder')}>{t('backup.change')}</Button>
        </div>
        {!chosen && <p className="muted">{t('backup.sameDisk')}</p>}
      </Card>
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
        <PathDialog what="archive" label={t('backup.next')} onChosen={setFile} onClose={onClose} />
      )}
      {file && <RestoreDialog file={file} onClose={() => setFile(undefined)} />}
    </Section>
  )
}
