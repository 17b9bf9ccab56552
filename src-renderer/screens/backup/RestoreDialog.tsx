import { useState } from 'react'
import type { ArchiveContents, InspectedArchive } from '@shared/contract/backup'
import { toFailure } from '@shared/errors'
import { call } from '../../app/bridge'
import { goTo } from '../../app/navigation'
import { useRead } from '../../app/queries'
import { formatLength, useTranslation } from '../../i18n'
import { formatMoment } from '../../i18n/formats'
import { Dialog } from '../../ui/Dialog'
import { FailureNote } from '../../ui/FailureNote'
import { Tick } from '../../ui/Tick'
import { toast } from '../../ui/Toasts'
import { dotted } from '../../ui/words'
import { BackupProgress } from './BackupProgress'

export function ArchivedWork({ work }: { work: ArchiveContents['works'][number] }) {
  const { t } = useTranslation()
  const { title, chapters, length, language, trashed } = work
  return (
    <span className="verbatim">
      <strong>{title}</strong>{' '}
      <span className="muted">
        {dotted(
          t('library.chapters', { count: chapters }),
          formatLength(length, language),
          trashed && t('backup.binned'),
        )}
      </span>
    </span>
  )
}

interface Props {
  file: string
  onClose: () => void
}

function Contents({ file, inside, onClose }: Props & { inside: InspectedArchive }) {
  const { t } = useTranslation()
  const { works, present, providers, scope, createdAt } = inside
  const [workIds, setWorkIds] = useState(works.flatMap(({ id }) => (present.includes(id) ? [] : id)))
  const [settings, setSettings] = useState(scope === 'library' && present.length === 0)
  const addresses = providers.map(({ name, url }) => `${name} (${url})`).join(', ')

  async function run() {
    const restored = (await call('backups.restore', { file, workIds, settings })).works
    const only = restored.length === 1 ? restored[0] : undefined
    const action = {
      label: t(only ? 'backup.open' : 'library.title'),
      run: () => goTo(only ? { workId: only.id, chapterId: null } : null),
    }
    toast(t('backup.restored', { count: restored.length }), { tone: 'good', action })
  }
  return (
    <Dialog
      title={t('backup.of', { time: formatMoment(createdAt) })}
      onClose={onClose}
      submit={{ label: t('backup.restore'), run, disabled: workIds.length === 0 && !settings }}
    >
      <p className="muted">{t('backup.onlyAdds')}</p>
      {works.map((work) => (
        <Tick
          key={work.id}
          label={<ArchivedWork work={work} />}
          hint={present.includes(work.id) ? t('backup.beside') : work.trashed && t('backup.toShelf')}
          checked={workIds.includes(work.id)}
          onChange={(on) => setWorkIds(on ? [...workIds, work.id] : workIds.filter((id) => id !== work.id))}
        />
      ))}
      {scope === 'library' && (
        <Tick
          label={t('backup.settings')}
          hint={addresses && `${t('backup.providers')} ${addresses}`}
          checked={settings}
          onChange={setSettings}
        />
      )}
      <BackupProgress />
    </Dialog>
  )
}

/** Shows what an archive holds, and restores what the author ticks. */
export function RestoreDialog({ file, onClose }: Props) {
  const { t } = useTranslation()
  const { data: inside, error } = useRead('backups.inspect', { file }, { gcTime: 0 })
  if (inside) return <Contents file={file} inside={inside} onClose={onClose} />
  return (
    <Dialog title={t('backup.file')} onClose={onClose}>
      {error ? (
        <FailureNote role="alert" failure={toFailure(error)} />
      ) : (
        <label className="row">
          {t('backup.reading')}
          <progress />
        </label>
      )}
    </Dialog>
  )
}
