import type { KeyboardEventHandler } from 'react'
import { useTranslation } from 'react-i18next'
import type { ListedChapter } from '@shared/contract/chapters'
import { useWork } from '../../app/open-work'
import { SavedText } from '../../ui/SavedText'

export function ChapterTitle({ chapter, onKeyDown }: { chapter: ListedChapter; onKeyDown?: KeyboardEventHandler }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  return (
    <SavedText
      stored={chapter.title}
      field={{ workId, chapterId: chapter.id, part: 'title' }}
      aria-label={t('desk.chapterTitle')}
      placeholder={t('desk.chapterTitle')}
      maxLength={200}
      readOnly={chapter.status === 'published'}
      onKeyDown={onKeyDown}
    />
  )
}
