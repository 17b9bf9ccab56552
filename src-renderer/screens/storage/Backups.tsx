import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { act, useAction } from '../../app/actions'
import { call, inDesktop } from '../../app/bridge'
import { useRead } from '../../app/queries'
import { formatBytes, formatMoment } from '../../i18n/formats'
import { Button } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { Empty } from '../../ui/Empty'
import { Select } from '../../ui/Field'
import { Section } from '../../ui/Section'
import { toast } from '../../ui/Toasts'
import { PathDialog } from './PathDialog'
import { Progress } from './Progress'
import { RestoreDialog } from './RestoreDialog'

function BackUpNow() {
  const { t } = useTranslation()
  const works = useRead('works.list', {}).data ?? []
  const [workId, setWorkId] = useState('')
  const [busy, run] = useAction()
  async function backUp() {
    await call('backups.create', workId ? { workId } : {})
    toast(t('backups.made'), { tone: 'good' })
  }
  return (
    <>
      <Select
        label={t('backups.what')}
        value={workId}
        options={[['', t('backups.everything')], ...works.map(({ id, title }) => [id, title] as const)]}
        onChange={setWorkId}
      />
      <Button kind="primary" busy={busy} onClick={() => run(backUp)}>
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
  const chooseFile = async () =>
    inDesktop ? setFile((await call('storage.choose', { what: 'archive' })) ?? undefined) : setAsking('archive')

  return (
    <Section title={t('backups.title')} hint={t('backups.about')} tools={<BackUpNow />}>
      {!file && <Progress />}
      <div className="card">
        {backups.length === 0 ? (
          <Empty title={t('backups.none')}>{t('backups.noneHint')}</Empty>
        ) : (
          <div className="short-list">
            <table className="figures" aria-label={t('backups.title')}>
              <tbody>
                {backups.map((backup) => (
                  <tr key={backup.file} title={backup.file}>
                    <th scope="row">{formatMoment(backup.createdAt)}</th>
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
      </div>
      <div>
        <Button onClick={() => act(chooseFile)}>{t('backups.fromFile')}</Button>
      </div>
      <Card title={t('backups.folder')} tone={chosen ? undefined : 'note'}>
        <div className="row">
          <span className="spacer">{folder}</span>
          <Button onClick={() => setAsking('folder')}>{t('backups.change')}</Button>
        </div>
        {!chosen && <p className="muted">{t('backups.sameDisk')}</p>}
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
        <PathDialog what="archive" label={t('backups.next')} onChosen={setFile} onClose={onClose} />
      )}
      {file && <RestoreDialog file={file} onClose={() => setFile(undefined)} />}
    </Section>
  )
}
