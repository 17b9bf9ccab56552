import { useSortable } from '@dnd-kit/sortable'
import { ChevronDown, ChevronRight, GripVertical, PenLine } from 'lucide-react'
import { useState } from 'react'
import type { ListedChapter } from '@shared/contract/chapters'
import { chapterHeading } from '@shared/prose/headings'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useNavigation } from '../../app/navigation'
import { useWork } from '../../app/open-work'
import { offerUndo } from '../../app/undo'
import { useTranslation } from '../../i18n'
import { IconButton } from '../../ui/Button'
import { Menu } from '../../ui/Menu'
import { ChapterTitle, StatusDot } from '../chapter/labels'
import { AskButton } from './asking'
import { PlanField, PlanText } from './PlanField'
import { usePlanning } from './planning-state'
import { ChapterPatterns } from './shelf/Patterns'
import { WindowChips, WindowLanes, type PayoffWindow } from './windows'

interface ChapterPlanProps {
  chapter: ListedChapter
  beats: string
  detail: string
  /** The payoff windows that cover this chapter. */
  windows: PayoffWindow[]
}

/** A chapter's menu in the outline. Unlike the chapter list's commands, these do not switch to the Write view. */
function PlanMenu({ chapter: { id: chapterId, position, volumeId, status } }: { chapter: ListedChapter }) {
  const { t } = useTranslation()
  const { workId, idAt, chapters } = useWork()
  const ref = { workId, chapterId }
  const insertAt = (at: number) => act(() => call('structure.insert', { workId, position: at, volumeId }))
  async function remove(): Promise<void> {
    if (useNavigation.getState().place?.chapterId === chapterId)
      useNavigation.setState({ place: { workId, chapterId: idAt(position + 1) ?? idAt(position - 1) } })
    await call('structure.delete', ref)
    offerUndo(t('structure.deleted'), () => call('structure.restore', ref))
  }
  return (
    <Menu
      label={t('app.more')}
      items={[
        [t('structure.insertBefore'), () => insertAt(position)],
        [t('structure.insertAfter'), () => insertAt(position + 1)],
        status === 'planned' && chapters.length > 1 && [t('structure.delete'), () => act(remove)],
      ]}
    />
  )
}

export function ChapterPlan({ chapter, beats, detail, windows }: ChapterPlanProps) {
  const { t } = useTranslation()
  const { work, workId, jumpTo } = useWork()
  const { id: chapterId, position, number, status } = chapter
  const ref = { workId, chapterId }
  const inList = usePlanning(({ layout }) => layout === 'list')
  const [open, setOpen] = useState(false)
  const locked = status === 'published'
  const { setNodeRef, attributes, listeners, transform, transition, isDragging } = useSortable({
    id: chapterId,
    disabled: locked,
  })
  const named = windows.filter(({ from, to }) => !inList || from === position || to === position)
  return (
    <li
      ref={setNodeRef}
      className={`chapter-plan ${open ? 'open' : ''} ${isDragging ? 'dragged' : ''}`}
      style={{ transition, translate: transform ? `${transform.x}px ${transform.y}px` : undefined }}
      aria-label={chapterHeading(work, chapter)}
    >
      <div className="stack">
        <header className="row">
          <IconButton icon={GripVertical} label={t('planning.drag')} disabled={locked} {...attributes} {...listeners} />
          <span className="row" title={t(`desk.status.${status}`)}>
            <StatusDot status={status} />
            {number}
          </span>
          <ChapterTitle chapter={chapter} />
          <PlanMenu chapter={chapter} />
          <IconButton icon={PenLine} label={t('planning.write')} onClick={() => jumpTo(position)} />
          <IconButton
            icon={open ? ChevronDown : ChevronRight}
            label={t('planning.unfold')}
            aria-expanded={open}
            onClick={() => setOpen(!open)}
          />
        </header>
        {open ? (
          <>
            <PlanField target={{ ...ref, part: 'beats' }} text={beats} />
            <PlanField target={{ ...ref, part: 'detail' }} text={detail} />
            <ChapterPatterns chapterId={chapterId} />
            <div>
              <AskButton
                agent="scout"
                subject={chapterId}
                label={t('planning.scout')}
                request={{ kind: 'introduced', of: { chapterId } }}
                run={() => call('generate.introduced', ref)}
              />
            </div>
          </>
        ) : (
          <>
            <PlanText target={{ ...ref, part: 'beats' }} text={beats} />
            {detail && <p className="muted one-line small">{detail}</p>}
          </>
        )}
        {named.length > 0 && <WindowChips windows={named} at={position} />}
      </div>
      {inList && <WindowLanes windows={windows} at={position} />}
    </li>
  )
}
