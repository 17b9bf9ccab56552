import { ChevronDown, ChevronRight, Lock } from 'lucide-react'
import { memo } from 'react'
import type { ListedChapter } from '@shared/contract/chapters'
import { goTo } from '../../../app/navigation'
import { useWork } from '../../../app/open-work'
import { formatLength, useTranslation } from '../../../i18n'
import { dotted } from '../../../ui/words'
import { Length, StatusDot } from '../../chapter/labels'
import { fold } from './actions'
import { Marks, type ChapterMarks } from './Marks'
import type { Volume } from './rows'

export function VolumeButton({ volume, shut, tabIndex }: { volume: Volume; shut: boolean; tabIndex: number }) {
  const { t } = useTranslation()
  const { id, title, count, length } = volume
  const { language } = useWork().work
  const Chevron = shut ? ChevronRight : ChevronDown
  return (
    <button
      className="muted"
      tabIndex={tabIndex}
      aria-expanded={!shut}
      title={dotted(title, formatLength(length, language))}
      onClick={() => fold(id, !shut)}
    >
      <Chevron size={12} />
      <span className="one-line">{title}</span>
      <small>{t('binder.chapters', { count })}</small>
    </button>
  )
}

interface Props {
  chapter: ListedChapter
  current: boolean
  tabIndex: number
  marks: ChapterMarks
}

/** Memoised, since a switch of chapter or a frame of scrolling leaves nearly all rows as they are. */
export const ChapterButton = memo(function ChapterButton({ chapter, current, tabIndex, marks }: Props) {
  const { t } = useTranslation()
  const { workId, headingAt } = useWork()
  const { id, position, number, title, status, length } = chapter
  return (
    <button
      tabIndex={tabIndex}
      aria-current={current}
      title={dotted(title, t(`desk.status.${status}`))}
      onClick={() => goTo({ workId, chapterId: id })}
    >
      {status === 'published' ? <Lock size={11} className="lock" aria-hidden /> : <StatusDot status={status} />}
      <span className="one-line">{title ? `${number ?? ''} ${title}` : headingAt(position)}</span>
      <Marks chapter={chapter} marks={marks} />
      {length > 0 && (
        <small>
          <Length chapter={chapter} bare />
        </small>
      )}
    </button>
  )
})
