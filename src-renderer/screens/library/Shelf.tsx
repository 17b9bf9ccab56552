import { Trash2 } from 'lucide-react'
import { workStates, type ShelvedWork } from '@shared/contract/works'
import { clip } from '@shared/prose/text'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { goTo } from '../../app/navigation'
import { useRead } from '../../app/queries'
import { announce } from '../../app/undo'
import { formatLength, useTranslation } from '../../i18n'
import { formatMoment } from '../../i18n/formats'
import { Button, IconButton } from '../../ui/Button'
import { Empty } from '../../ui/Empty'
import { Menu } from '../../ui/Menu'
import { dotted } from '../../ui/words'
import { DeleteForGood } from '../backup/DeleteForGood'

const setTrashed = (workId: string, trashed: boolean) => call('works.setTrashed', { workId, trashed })

/** As many characters as a cover has room for. */
const coverLength = { zh: 17, en: 44 }
const coverColours = ['#2f4157', '#35594c', '#63432f', '#5a3140', '#45473a']
/** A book keeps its colour wherever it stands on the shelf. */
const coverColourOf = (workId: string) => coverColours[parseInt(workId.slice(-4), 36) % coverColours.length]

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

function Book({ work }: { work: ShelvedWork }) {
  const { t } = useTranslation()
  const { id: workId, title, language } = work
  async function trash(): Promise<void> {
    await setTrashed(workId, true)
    announce(t('library.trashed', { title }))
  }
  return (
    <li>
      <button className="book" onClick={() => goTo({ workId, chapterId: null })}>
        <span className="cover" lang={language} style={{ background: coverColourOf(workId) }} aria-hidden>
          <span>{clip(title, coverLength[language])}</span>
        </span>
        <span className="about">
          <strong className="two-lines">{title}</strong>
          <span className="two-lines muted">{work.premise}</span>
          <span className="spacer" />
          <span>{dotted(t('library.chapters', { count: work.chapters }), formatLength(work.length, language))}</span>
          <span className="muted small">
            {work.state === 'completed' ? t('library.completed') : formatMoment(work.updatedAt)}
          </span>
          <Awaiting workId={workId} />
        </span>
      </button>
      <div className="book-tools">
        <Menu
          label={t('app.more')}
          items={workStates.map(
            (state) =>
              state !== work.state && [
                t(`library.setState.${state}`),
                () => act(() => call('works.update', { workId, state })),
              ],
          )}
        />
        <IconButton icon={Trash2} label={t('structure.delete')} onClick={() => act(trash)} />
      </div>
    </li>
  )
}

function Books({ works }: { works: ShelvedWork[] }) {
  return (
    <ul className="shelf">
      {works.map((work) => (
        <Book key={work.id} work={work} />
      ))}
    </ul>
  )
}

export function Shelf({ works }: { works: ShelvedWork[] }) {
  const { t } = useTranslation()
  const kept = works.filter(({ trashed }) => !trashed).sort((a, b) => b.updatedAt.localeCompare(a.updatedAt))
  const shelved = kept.filter(({ state }) => state !== 'archived')
  const archived = kept.filter(({ state }) => state === 'archived')
  const binned = works.filter(({ trashed }) => trashed)
  return (
    <>
      {shelved.length > 0 ? (
        <Books works={shelved} />
      ) : (
        <Empty title={t('library.bare')}>{t('library.bareHint')}</Empty>
      )}
      {archived.length > 0 && (
        <details className="fold archive">
          <summary>{t('library.archive', { count: archived.length })}</summary>
          <Books works={archived} />
        </details>
      )}
      {binned.length > 0 && (
        <details className="fold bin">
          <summary>{t('library.bin', { count: binned.length })}</summary>
          <div className="card divided">
            {binned.map((work) => (
              <div key={work.id} className="row">
                <span className="spacer">{work.title}</span>
                <Button onClick={() => act(() => setTrashed(work.id, false))}>{t('library.restore')}</Button>
                <DeleteForGood work={work} />
              </div>
            ))}
          </div>
        </details>
      )}
    </>
  )
}
