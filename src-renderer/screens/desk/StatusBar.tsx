import { useState } from 'react'
import type { ListedChapter } from '@shared/contract/chapters'
import { inDesktop } from '../../app/bridge'
import { showView } from '../../app/navigation'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { quitUnsaved, unsavedText, useSaveStatus } from '../../app/saving'
import { useLength } from '../../editor/lengths'
import { describeFailure, formatLength, formatTime, useTranslation } from '../../i18n'
import { download } from '../../ui/download'
import { ChapterCost } from '../drafting/Costs'
import { JobMark } from '../jobs/JobMark'
import { showReports } from '../links/to-reports'
import { describeCost } from '../models/amounts'
import { useOutputToday } from '../serial/today'

function MonthSpending() {
  const { t } = useTranslation()
  const cost = describeCost(useRead('spending.totals', {}).data?.month)
  return cost && <button onClick={() => showReports({ part: 'spending' })}>{t('spending.thisMonth', { cost })}</button>
}

/** While saving fails, the text can go to a file; only then is there a way to quit. */
function UnsavedTextActions() {
  const { t } = useTranslation()
  const [copied, setCopied] = useState<string>()
  function copy(): void {
    const text = unsavedText()
    download(`${t('desk.unsavedFile')}.txt`, [text])
    setCopied(text)
  }
  return (
    <>
      <button className="link" onClick={copy}>
        {t('desk.saveCopy')}
      </button>
      {inDesktop && copied !== undefined && (
        <button className="link" onClick={() => (copied === unsavedText() ? quitUnsaved() : copy())}>
          {t('desk.quitUnsaved')}
        </button>
      )}
    </>
  )
}

function Saving() {
  const { t } = useTranslation()
  const { unsaved, savedAt, failure } = useSaveStatus()
  if (!failure)
    return (
      <span className="saving">
        {unsaved ? t('desk.saving') : t('desk.saved', { time: savedAt ? formatTime(savedAt) : '' })}
      </span>
    )
  return (
    <>
      <span role="alert" className="alert one-line">
        {failure.code !== 'server_ended' && t('desk.saveFailed')} {describeFailure(failure)}
      </span>
      <UnsavedTextActions />
    </>
  )
}

export function StatusBar({ chapter }: { chapter?: ListedChapter }) {
  const { t } = useTranslation()
  const { work, workId, chapters } = useWork()
  const { data: serial } = useRead('serial.get', { workId })
  const today = useOutputToday(workId)
  const own = useLength(chapter ?? { id: '', length: 0 })
  const total = chapters.reduce((sum, each) => sum + (each === chapter ? own : each.length), 0)

  function against(label: 'serial.today' | 'desk.chapterLength', done: number, target: number) {
    const length = formatLength(target || done, work.language)
    return (
      <span className={target > 0 && done >= target ? 'reached' : undefined}>
        {t(label, { length: target > 0 ? `${done.toLocaleString('en')} / ${length}` : length })}
      </span>
    )
  }
  return (
    <footer className="status-bar">
      <Saving />
      {serial && (
        <button className="row" title={t('serial.title')} onClick={() => showView('serial')}>
          {against('serial.today', today, serial.dailyTarget)}
          <span>{t('serial.buffered', { count: serial.buffer })}</span>
        </button>
      )}
      <JobMark workId={workId} />
      <span className="spacer" />
      {chapter && against('desk.chapterLength', own, work.chapterLength)}
      <span>{t('desk.bookLength', { length: formatLength(total, work.language) })}</span>
      {chapter && <ChapterCost of={{ workId, chapterId: chapter.id }} />}
      <MonthSpending />
    </footer>
  )
}
