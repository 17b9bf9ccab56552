import { useState } from 'react'
import { createPortal } from 'react-dom'
import { useTranslation } from 'react-i18next'
import type { ListedChapter } from '@shared/contract/chapters'
import type { Work } from '@shared/contract/works'
import { useRead } from '../../app/queries'
import { useSaveStatus } from '../../app/saving'
import { describeFailure, formatLength, formatTime } from '../../i18n'
import { describeCost } from '../settings/amounts'
import { CallsDialog } from '../settings/CallsDialog'

function MonthSpending({ workId }: { workId: string }) {
  const { t } = useTranslation()
  const cost = describeCost(useRead('spending.totals', {}).data?.month)
  const [open, setOpen] = useState(false)
  if (!cost) return null
  return (
    <>
      <button type="button" title={t('spending.calls')} onClick={() => setOpen(true)}>
        {t('spending.thisMonth', { cost })}
      </button>
      {open && createPortal(<CallsDialog workId={workId} onClose={() => setOpen(false)} />, document.body)}
    </>
  )
}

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
      <MonthSpending workId={work.id} />
    </footer>
  )
}
