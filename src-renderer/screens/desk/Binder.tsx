import { useVirtualizer } from '@tanstack/react-virtual'
import { ChevronDown, ChevronRight, Plus } from 'lucide-react'
import { useEffect, useMemo, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { ListedChapter } from '@shared/contract/chapters'
import type { Work } from '@shared/contract/works'
import { useAction } from '../../app/actions'
import { call } from '../../app/bridge'
import { goTo } from '../../app/navigation'
import { Button } from '../../ui/Button'
import { Dot } from '../../ui/Card'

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

export function Binder({ work, chapters, currentId }: { work: Work; chapters: ListedChapter[]; currentId?: string }) {
  const { t } = useTranslation()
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

  function chapterRow({ id, number, title, status, length }: ListedChapter) {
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
                </li>
              )
            )
          })}
        </ul>
      </div>
      <Button kind="quiet" icon={Plus} disabled={adding} onClick={() => run(() => addChapter(work.id))}>
        {t('desk.newChapter')}
      </Button>
    </nav>
  )
}
