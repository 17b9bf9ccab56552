import { useVirtualizer } from '@tanstack/react-virtual'
import { ChevronDown, ChevronRight, Flag, Plus, Trash2 } from 'lucide-react'
import { useEffect, useMemo, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { ListedChapter } from '@shared/contract/chapters'
import { useAction } from '../../app/actions'
import { call } from '../../app/bridge'
import { goTo } from '../../app/navigation'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { Button, IconButton } from '../../ui/Button'
import { Dot } from '../../ui/Card'
import { ChapterDialogs, ChapterMenu, type ChapterDialog } from './ChapterMenu'

interface VolumeRow {
  id: string
  title: string
  count: number
}

function rowsOf(chapters: readonly ListedChapter[], folded: readonly string[]): (VolumeRow | ListedChapter)[] {
  const rows: (VolumeRow | ListedChapter)[] = []
  let volume: VolumeRow | undefined
  for (const chapter of chapters) {
    const { volumeId } = chapter
    if (volumeId && volumeId !== volume?.id)
      rows.push((volume = { id: volumeId, title: chapter.volume ?? '', count: 0 }))
    if (volume && volumeId) volume.count++
    if (!volumeId || !folded.includes(volumeId)) rows.push(chapter)
  }
  return rows
}

export async function addChapter(workId: string): Promise<void> {
  goTo({ workId, chapterId: (await call('chapters.create', { workId })).id })
}

const rowHeight = 32
const tones = { planned: 'plain', writing: 'note', accepted: 'good', published: 'plain' } as const

export function Binder({ currentId }: { currentId?: string }) {
  const { t } = useTranslation()
  const { work, chapters } = useWork()
  const { data: threads = [] } = useRead('threads.board', { workId: work.id })
  const [dialog, setDialog] = useState<ChapterDialog>()
  const [folded, setFolded] = useState<string[]>([])
  const [adding, run] = useAction()
  const rows = useMemo(() => rowsOf(chapters, folded), [chapters, folded])
  const scroller = useRef<HTMLDivElement>(null)
  // eslint-disable-next-line react-hooks/incompatible-library -- nothing here is memoised by a compiler
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 12,
  })

  const shownId = useRef<string>(undefined)
  useEffect(() => {
    const index = shownId.current === currentId ? -1 : rows.findIndex(({ id }) => id === currentId)
    if (index < 0) return
    list.scrollToIndex(index, { align: shownId.current ? 'auto' : 'center' })
    shownId.current = currentId
  }, [rows, currentId, list])

  function volumeRow({ id, title, count }: VolumeRow) {
    const open = !folded.includes(id)
    const Chevron = open ? ChevronDown : ChevronRight
    return (
      <button
        className="muted"
        aria-expanded={open}
        onClick={() => setFolded(open ? [...folded, id] : folded.filter((each) => each !== id))}
      >
        <Chevron size={12} />
        <span className="one-line">{title}</span>
        <small>{t('library.chapters', { count })}</small>
      </button>
    )
  }

  /** On a chapter still to finish, the open threads that are due in it, or late by then. */
  function threadMark({ position, status }: ListedChapter) {
    if (status === 'accepted' || status === 'published') return null
    const due = threads.filter(
      (thread) => thread.status !== 'closed' && thread.due && thread.due.from.position <= position,
    )
    const late = due.filter((thread) => position > (thread.due?.to.position ?? 0)).length
    const label = late > 0 ? t('threads.late', { count: late }) : t('threads.dueHere', { count: due.length })
    const title = [label, ...due.slice(0, 8).map((thread) => `${thread.code} ${thread.title}`)].join('\n')
    return (
      due.length > 0 && (
        <span
          className={`thread-mark row tone-${late > 0 ? 'alert' : 'note'}`}
          role="img"
          aria-label={label}
          title={title}
        >
          <Flag size={11} />
        </span>
      )
    )
  }

  function chapterRow(chapter: ListedChapter) {
    const { id, number, title, status, length } = chapter
    return (
      <button
        aria-current={id === currentId}
        title={`${title} · ${t(`desk.status.${status}`)}`}
        onClick={() => goTo({ workId: work.id, chapterId: id })}
      >
        <Dot tone={tones[status]} look={status === 'planned' ? 'hollow' : ''} />
        <span className="one-line">
          {number} {title || <span className="muted">{t('desk.untitled')}</span>}
        </span>
        {threadMark(chapter)}
        {length > 0 && <small>{length.toLocaleString('en')}</small>}
      </button>
    )
  }

  return (
    <nav className="binder" aria-label={t('desk.binder')}>
      <div ref={scroller} className="binder-scroller">
        <ul style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ index, start }) => {
            const row = rows[index]
            return (
              row && (
                <li key={row.id} style={{ top: start, height: rowHeight }}>
                  {'count' in row ? volumeRow(row) : chapterRow(row)}
                  {'kind' in row && <ChapterMenu chapter={row} current={row.id === currentId} open={setDialog} />}
                </li>
              )
            )
          })}
        </ul>
      </div>
      <footer className="row">
        <Button kind="quiet" icon={Plus} disabled={adding} onClick={() => run(() => addChapter(work.id))}>
          {t('desk.newChapter')}
        </Button>
        <span className="spacer" />
        <IconButton icon={Trash2} label={t('structure.trash')} onClick={() => setDialog({ kind: 'trash' })} />
      </footer>
      {dialog && <ChapterDialogs dialog={dialog} onClose={() => setDialog(undefined)} />}
    </nav>
  )
}
