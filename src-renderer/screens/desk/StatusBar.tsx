import { useTranslation } from 'react-i18next'
import type { ListedChapter } from '@shared/contract/chapters'
import type { Work } from '@shared/contract/works'
import { useSaveStatus } from '../../app/saving'
import { describeFailure, formatLength, formatTime } from '../../i18n'

export function StatusBar({
  work,
  chapters,
  chapter,
}: {
  work: Work
  chapters: ListedChapter[]
  chapter?: ListedChapter
}) {
  const { t } = useTranslation()
  const { unsaved, savedAt, failure } = useSaveStatus()
  const total = chapters.reduce((sum, { length }) => sum + length, 0)
  return (
    <footer className="status-bar">
      {failure ? (
        <span role="alert" className="alert one-line">
          {t('desk.saveFailed')} {describeFailure(failure)}
        </span>
      ) : (
        <span>{unsaved ? t('desk.saving') : t('desk.saved', { time: savedAt ? formatTime(savedAt) : '' })}</span>
      )}
      <span className="spacer" />
      {chapter && <span>{t('desk.chapterLength', { length: formatLength(chapter.length, work.language) })}</span>}
      <span>{t('desk.bookLength', { length: formatLength(total, work.language) })}</span>
    </footer>
  )
}
