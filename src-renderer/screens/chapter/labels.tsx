import type { KeyboardEventHandler } from 'react'
import type { ListedChapter } from '@shared/contract/chapters'
import { useWork } from '../../app/open-work'
import { useLength } from '../../editor/lengths'
import { formatLength, useTranslation } from '../../i18n'
import { Dot } from '../../ui/Card'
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

const grouped = new Intl.NumberFormat('en')

/** A chapter's length, which follows the typing; with `bare`, without its unit. */
export function Length({ chapter, bare }: { chapter: ListedChapter; bare?: boolean }) {
  const { language } = useWork().work
  const length = useLength(chapter)
  return bare ? grouped.format(length) : formatLength(length, language)
}

const tones = { planned: 'plain', writing: 'note', accepted: 'good', published: 'plain' } as const

export function StatusDot({ status }: Pick<ListedChapter, 'status'>) {
  return <Dot tone={tones[status]} look={status === 'planned' ? 'hollow' : ''} />
}
