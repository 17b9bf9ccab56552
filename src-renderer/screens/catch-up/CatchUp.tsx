import './catch-up.css'
import { useState } from 'react'
import { useAction } from '../../app/actions'
import { showView } from '../../app/navigation'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Empty } from '../../ui/Empty'
import { setPublished } from '../editing/binder/actions'
import { OpenJobs, useOpenJobs } from '../jobs/OpenJobs'
import { ChapterField, useChapterRange } from '../memory/ChapterField'
import { ConfirmLowRisk } from '../proposals/ConfirmLowRisk'
import { FoundNames } from './FoundNames'
import { ReadChapters } from './ReadChapters'
import { Step } from './Step'
import { WhereThingsStand } from './WhereThingsStand'

function Published() {
  const { t } = useTranslation()
  const { workId, chapters, finishedTo } = useWork()
  const [busy, run] = useAction()
  const [upTo, setUpTo] = useState(finishedTo)
  const count = chapters.filter(({ status, kind }) => status === 'published' && kind !== 'front').length
  const chapterIds = chapters.slice(0, upTo).flatMap(({ id, status }) => (status === 'published' ? [] : id))
  return (
    <Step number={1} name="published" status={count > 0 && t('catchUp.published.count', { count })}>
      <div className="controls">
        <ChapterField label={t('catchUp.published.upTo')} position={upTo} onChange={setUpTo} />
        <Button
          busy={busy}
          disabled={chapterIds.length === 0}
          onClick={() => run(() => setPublished(workId, chapterIds, 'published'))}
        >
          {t('catchUp.published.mark')}
        </Button>
      </div>
    </Step>
  )
}

function RemainingChapters({ latestFrom, unread }: { latestFrom: number; unread: number }) {
  const { t } = useTranslation()
  const { workId, chapters } = useWork()
  const { fields, ...range } = useChapterRange(1, latestFrom > 1 ? latestFrom - 1 : chapters.length)
  const waiting = useRead('proposals.waiting', { workId }).data
  return (
    <Step number={5} name="rest" status={unread === 0 && t('catchUp.done')}>
      {unread > 0 && <ReadChapters {...range}>{fields}</ReadChapters>}
      <ConfirmLowRisk>
        {Boolean(waiting?.toLookAt) && <Button onClick={() => showView('inbox')}>{t('catchUp.rest.look')}</Button>}
      </ConfirmLowRisk>
    </Step>
  )
}

/** "Continue this book": the steps that fill the memory of a book which was written elsewhere, or without a model. */
export function CatchUp() {
  const { t } = useTranslation()
  const { workId } = useWork()
  const status = useRead('catchUp.status', { workId }).data
  const reading = useOpenJobs('parse', workId).length > 0
  const jobs = <OpenJobs kind="parse" workId={workId} />
  return (
    <main className="work-view">
      <div className="view-body">
        {status?.finished === 0 && (
          <Empty
            title={t('catchUp.empty')}
            action={<Button onClick={() => showView('write')}>{t('library.begin')}</Button>}
          >
            {t('catchUp.emptyHint')}
          </Empty>
        )}
        {status && status.finished > 0 && (
          <div className="view-column wide catch-up">
            <h2>{t('catchUp.title')}</h2>
            <p className="muted">{t('catchUp.intro')}</p>
            <Published />
            <FoundNames />
            <Step number={3} name="latest" status={status.unreadLatest === 0 && t('catchUp.done')}>
              {status.unreadLatest > 0 && <ReadChapters from={status.latestFrom} />}
              {status.unreadLatest > 0 && jobs}
            </Step>
            <WhereThingsStand readingUnfinished={reading && status.unreadLatest > 0} />
            <RemainingChapters latestFrom={status.latestFrom} unread={status.unread - status.unreadLatest} />
            {status.unreadLatest === 0 && jobs}
          </div>
        )}
      </div>
    </main>
  )
}
