import { Trash2 } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { workStates, type ShelvedWork } from '@shared/contract/works'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useRead } from '../../app/queries'
import { formatLength, formatTime } from '../../i18n'
import { Button, IconButton } from '../../ui/Button'
import { Menu } from '../../ui/Menu'
import { toast } from '../../ui/Toasts'
import { DeleteForGood } from '../storage/DeleteForGood'

const setTrashed = ({ id }: ShelvedWork, trashed: boolean) =>
  act(() => call('works.setTrashed', { workId: id, trashed }))

/** What awaits the author in a work. */
function Awaiting({ workId }: { workId: string }) {
  const { t } = useTranslation()
  const { due = 0, overdue = 0 } = useRead('threads.pressing', {}).data?.[workId] ?? {}
  const counts = useRead('library.awaiting', {}).data?.[workId]
  const waiting = (['drafts', 'proposals', 'suggestions'] as const).flatMap((key) =>
    counts?.[key] ? t(`library.awaiting.${key}`, { count: counts[key] }) : [],
  )
  return (
    <span className="row wrap awaiting">
      {overdue > 0 && <span className="tag stale">{t('threads.late', { count: overdue })}</span>}
      {[...(due > 0 ? [t('threads.dueHere', { count: due })] : []), ...waiting].map((words) => (
        <span key={words} className="tag check">
          {words}
        </span>
      ))}
    </span>
  )
}

interface ShelfProps {
  works: ShelvedWork[]
  onOpen: (work: ShelvedWork) => void
}

function Books({ works, onOpen }: ShelfProps) {
  const { t } = useTranslation()
  function trash(work: ShelvedWork): void {
    setTrashed(work, true)
    toast(t('library.trashed', { title: work.title }), {
      action: { label: t('app.undo'), run: () => setTrashed(work, false) },
    })
  }
  return (
    <ul className="shelf">
      {works.map((work) => (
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
                <span className="muted">
                  {' · '}
                  {work.state === 'completed' ? t('library.completed') : formatTime(work.updatedAt)}
                </span>
              </span>
              <Awaiting workId={work.id} />
            </span>
          </button>
          <div className="book-tools">
            <Menu
              label={t('app.more')}
              items={workStates.map(
                (state) =>
                  state !== work.state && [
                    t(`library.setState.${state}`),
                    () => act(() => call('works.update', { workId: work.id, state })),
                  ],
              )}
            />
            <IconButton icon={Trash2} label={t('structure.delete')} onClick={() => trash(work)} />
          </div>
        </li>
      ))}
    </ul>
  )
}

export function Shelf({ works, onOpen }: ShelfProps) {
  const { t } = useTranslation()
  const shelved = works.filter(({ trashed }) => !trashed).sort((a, b) => b.updatedAt.localeCompare(a.updatedAt))
  const archived = shelved.filter(({ state }) => state === 'archived')
  const binned = works.filter(({ trashed }) => trashed)
  return (
    <>
      <Books works={shelved.filter((work) => !archived.includes(work))} onOpen={onOpen} />
      {archived.length > 0 && (
        <details className="archive">
          <summary className="muted">{t('library.archive', { count: archived.length })}</summary>
          <Books works={archived} onOpen={onOpen} />
        </details>
      )}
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
