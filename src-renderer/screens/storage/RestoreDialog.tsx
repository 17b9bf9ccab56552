import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { ArchiveContents, InspectedArchive } from '@shared/contract/safety'
import { toFailure } from '@shared/errors'
import { call } from '../../app/bridge'
import { useRead } from '../../app/queries'
import { describeFailure, formatLength, formatTime } from '../../i18n'
import { Dialog } from '../../ui/Dialog'
import { toast } from '../../ui/Toasts'
import { Progress } from './Progress'

export function ArchivedWork({ work }: { work: ArchiveContents['works'][number] }) {
  const { t } = useTranslation()
  return (
    <span className="archived-work">
      <strong>{work.title}</strong>{' '}
      <span className="muted">
        {t('library.chapters', { count: work.chapters })} · {formatLength(work.length, work.language)}
        {work.trashed && ` · ${t('backups.binned')}`}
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
  const tick = (id: string, on: boolean) => setWorkIds(on ? [...workIds, id] : workIds.filter((each) => each !== id))

  async function run() {
    const restored = await call('backups.restore', { file, workIds, settings })
    toast(t('backups.restored', { count: restored.works.length }))
  }
  const ready = workIds.length > 0 || settings
  return (
    <Dialog
      title={t('backups.of', { time: formatTime(createdAt) })}
      onClose={onClose}
      submit={ready ? { label: t('backups.restore'), run } : undefined}
    >
      <p className="muted">{t('backups.onlyAdds')}</p>
      {works.map((work) => (
        <label key={work.id} className="row ticked">
          <input
            type="checkbox"
            checked={workIds.includes(work.id)}
            onChange={({ target }) => tick(work.id, target.checked)}
          />
          <span>
            <ArchivedWork work={work} />
            {present.includes(work.id) && <small className="muted">{t('backups.beside')}</small>}
          </span>
        </label>
      ))}
      {scope === 'library' && (
        <label className="row ticked">
          <input type="checkbox" checked={settings} onChange={({ target }) => setSettings(target.checked)} />
          <span>
            {t('backups.settings')}
            {providers.length > 0 && (
              <small className="muted">
                {t('backups.providers')} {providers.map(({ name, url }) => `${name} (${url})`).join(', ')}
              </small>
            )}
          </span>
        </label>
      )}
      {!ready && <p className="muted">{t('backups.nothingChosen')}</p>}
      <Progress />
    </Dialog>
  )
}

/** Shows what an archive holds, and restores what the author ticks. */
export function RestoreDialog({ file, onClose }: Props) {
  const { t } = useTranslation()
  const { data: inside, error } = useRead('backups.inspect', { file }, { gcTime: 0 })
  if (inside) return <Contents file={file} inside={inside} onClose={onClose} />
  return (
    <Dialog title={t('backups.file')} onClose={onClose}>
      {error ? (
        <p role="alert" className="alert">
          {describeFailure(toFailure(error))}
        </p>
      ) : (
        <p className="muted">{t('backups.reading')}</p>
      )}
    </Dialog>
  )
}
