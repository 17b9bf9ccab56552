import { Trash2 } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { ShelvedWork } from '@shared/contract/works'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useRead } from '../../app/queries'
import { formatLength, formatTime } from '../../i18n'
import { Button, IconButton } from '../../ui/Button'
import { toast } from '../../ui/Toasts'
import { DeleteForGood } from '../storage/DeleteForGood'

const setTrashed = ({ id }: ShelvedWork, trashed: boolean) =>
  act(() => call('works.setTrashed', { workId: id, trashed }))

function Pressing({ workId }: { workId: string }) {
  const { t } = useTranslation()
  const { due = 0, overdue = 0 } = useRead('threads.pressing', {}).data?.[workId] ?? {}
  return (
    <>
      {due > 0 && ` · ${t('threads.dueHere', { count: due })}`}
      {overdue > 0 && <span className="alert"> · {t('threads.late', { count: overdue })}</span>}
    </>
  )
}

export function Shelf({ works, onOpen }: { works: ShelvedWork[]; onOpen: (work: ShelvedWork) => void }) {
  const { t } = useTranslation()
  const shelved = works.filter(({ trashed }) => !trashed).sort((a, b) => b.updatedAt.localeCompare(a.updatedAt))
  const binned = works.filter(({ trashed }) => trashed)

  function trash(work: ShelvedWork): void {
    setTrashed(work, true)
    toast(t('library.trashed', { title: work.title }), {
      action: { label: t('app.undo'), run: () => setTrashed(work, false) },
    })
  }

  return (
    <>
      <ul className="shelf">
        {shelved.map((work) => (
          <li key={work.id}>
            <button className="book" onClick={() => onOpen(work)}>
              <span className="cover" lang={work.language} aria-hidden>
                <span>{work.title}</span>
              </span>
              <span className="about">
                <strong className="one-line">{work.title}</strong>
                <span className="premise muted">{work.premise}</span>
                <span>
                  {t('library.chapters', { count: work.chapters })} · {formatLength(work.length, work.language)}
                </span>
                <span className="muted">
                  {formatTime(work.updatedAt)}
                  <Pressing workId={work.id} />
                </span>
              </span>
            </button>
            <IconButton icon={Trash2} label={t('library.trash')} onClick={() => trash(work)} />
          </li>
        ))}
      </ul>
      {binned.length > 0 && (
        <details className="bin">
          <summary className="muted">{t('library.bin', { count: binned.length })}</summary>
          {binned.map((work) => (
            <div key={work.id} className="row">
              {work.title}
              <Button onClick={() => setTrashed(work, false)}>{t('library.restore')}</Button>
              <DeleteForGood work={work} />
            </div>
          ))}
        </details>
      )}
    </>
  )
}
