import './binder.css'
import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual'
import { Ellipsis, Plus, Trash2, Undo2 } from 'lucide-react'
import { useEffect, useMemo, useRef, useState, type KeyboardEvent } from 'react'
import type { ListedChapter } from '@shared/contract/chapters'
import { act, useAction } from '../../../app/actions'
import { useWork } from '../../../app/open-work'
import { showEdits } from '../../../app/undo'
import { useTranslation } from '../../../i18n'
import { Button, IconButton } from '../../../ui/Button'
import { MenuAt, spotUnder, type Spot } from '../../../ui/Menu'
import { useLayout } from '../../chapter/open-chapter'
import { addChapter, chapterCommands, fold, moveRow, showDialog, volumeCommands } from './actions'
import { useDragging } from './dragging'
import { useChapterMarks } from './Marks'
import { ChapterButton, VolumeButton } from './RowButtons'
import { isVolume, nextDestination, rowsOf, type Row } from './rows'

const rowHeight = 32

const rowsPerKey: Record<string, number> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -20,
  PageDown: 20,
  Home: -Infinity,
  End: Infinity,
}

/** The chapter list at the left of the desk. Only the rows in view are drawn. */
export function Binder({ current }: { current?: ListedChapter }) {
  const { t } = useTranslation()
  const open = useWork()
  const { workId, chapters } = open
  const folded = useLayout((layout) => layout.folded)
  const rows = useMemo(() => rowsOf(chapters, folded), [chapters, folded])
  const [adding, run] = useAction()
  const [menu, setMenu] = useState<{ row: Row; spot: Spot }>()
  const marks = useChapterMarks()
  const { dragged, gap, listProps, rowProps } = useDragging(rows, rowHeight, (row, to) =>
    act(() => moveRow(workId, row, to)),
  )

  // One row is in the tab order, and the arrow keys lead to the others.
  const [focusedId, setFocusedId] = useState<string>()
  const stop = Math.max(
    0,
    rows.findIndex(({ id }) => id === (focusedId ?? current?.id)),
  )
  const scroller = useRef<HTMLDivElement>(null)
  // eslint-disable-next-line react-hooks/incompatible-library -- nothing here is memoised by a compiler
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    // Near enough to the list's place and size that its first rows need not be drawn for nothing.
    initialRect: { width: 0, height: innerHeight },
    initialOffset: () =>
      Math.max(0, Math.min(stop * rowHeight - innerHeight / 2, rows.length * rowHeight - innerHeight)),
    overscan: 8,
    scrollPaddingEnd: 20,
    rangeExtractor: (range) =>
      [...new Set([...defaultRangeExtractor(range), stop, dragged ? rows.indexOf(dragged) : stop])].sort(
        (a, b) => a - b,
      ),
  })
  const steering = useRef(false)
  useEffect(() => {
    if (steering.current) scroller.current?.querySelector<HTMLElement>('[tabindex="0"]')?.focus()
  }, [stop])

  const { id: currentId, volumeId: currentVolumeId } = current ?? {}
  useEffect(() => {
    if (currentVolumeId) fold(currentVolumeId, false)
  }, [currentId, currentVolumeId])
  const shownId = useRef<string>(undefined)
  useEffect(() => {
    const index = shownId.current === currentId ? -1 : rows.findIndex(({ id }) => id === currentId)
    if (index < 0) return
    list.scrollToIndex(index, { align: shownId.current ? 'auto' : 'center' })
    shownId.current = currentId
    steering.current = false
    setFocusedId(undefined)
  }, [rows, currentId, list])

  function onKeyDown(event: KeyboardEvent, row: Row, index: number): void {
    const { key, altKey } = event
    const step = rowsPerKey[key]
    steering.current = step !== undefined
    if (step && altKey) {
      const destination = nextDestination(rows, row, step > 0)
      setFocusedId(row.id)
      if (destination) act(() => moveRow(workId, row, destination))
    } else if (step) setFocusedId(rows[Math.max(0, Math.min(rows.length - 1, index + step))]?.id)
    else if (isVolume(row) && (key === 'ArrowLeft' || key === 'ArrowRight')) fold(row.id, key === 'ArrowLeft')
    else return
    event.preventDefault()
  }

  const labelOf = (row: Row) => t(isVolume(row) ? 'binder.volumeMenu' : 'structure.menu')
  const commandsOf = (row: Row) =>
    isVolume(row) ? volumeCommands(open, row) : chapterCommands(open, row, row.id === currentId)
  return (
    <nav className="binder" aria-label={t('desk.binder')}>
      <div ref={scroller} className="binder-scroller" onPointerDown={() => (steering.current = false)}>
        <ul style={{ height: list.getTotalSize() }} {...listProps}>
          {list.getVirtualItems().map(({ index, start }) => {
            const row = rows[index]
            const tabIndex = index === stop ? 0 : -1
            return (
              row && (
                <li
                  key={row.id}
                  style={{ top: start, height: rowHeight }}
                  data-gap={gap === index ? 'above' : gap === rows.length && index === gap - 1 ? 'below' : undefined}
                  {...rowProps(row)}
                  onKeyDown={(event) => onKeyDown(event, row, index)}
                  onContextMenu={(event) => {
                    event.preventDefault()
                    setMenu({ row, spot: { left: event.clientX, top: event.clientY } })
                  }}
                >
                  {isVolume(row) ? (
                    <VolumeButton volume={row} shut={folded.includes(row.id)} tabIndex={tabIndex} />
                  ) : (
                    <ChapterButton chapter={row} current={row.id === currentId} tabIndex={tabIndex} marks={marks} />
                  )}
                  <IconButton
                    icon={Ellipsis}
                    label={labelOf(row)}
                    tabIndex={tabIndex}
                    aria-haspopup="menu"
                    aria-expanded={menu?.row.id === row.id}
                    onClick={({ currentTarget }) => setMenu({ row, spot: spotUnder(currentTarget) })}
                  />
                </li>
              )
            )
          })}
        </ul>
      </div>
      <footer className="row">
        <Button kind="quiet" icon={Plus} disabled={adding} onClick={() => run(() => addChapter(workId))}>
          {t('desk.newChapter')}
        </Button>
        <span className="spacer" />
        <IconButton icon={Undo2} label={t('edits.title')} onClick={() => showEdits()} />
        <IconButton icon={Trash2} label={t('structure.trash')} onClick={() => showDialog({ kind: 'trash' })} />
      </footer>
      {menu && (
        <MenuAt
          key={menu.row.id}
          spot={menu.spot}
          label={labelOf(menu.row)}
          items={commandsOf(menu.row).map((command) => command && [command.label, command.run])}
          onClose={() => setMenu(undefined)}
        />
      )}
    </nav>
  )
}
