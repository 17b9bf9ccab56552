import { useTranslation } from 'react-i18next'
import { showSettings } from '../../../app/navigation'
import { Button } from '../../../ui/Button'
import { Empty } from '../../../ui/Empty'
import { Paged } from '../../../ui/Paged'
import { useChapter } from '../desk-state'
import { FindingCard } from './FindingCard'
import { LinkedThread } from './LinkedThread'
import { Proposals } from './Proposals'
import { ReviewCard } from './ReviewCard'

function Unchecked() {
  const { t } = useTranslation()
  const { hasModel, report } = useChapter()
  if (hasModel) return <Empty title={t('review.empty')}>{t('review.emptyHint')}</Empty>
  const checked = report && !report.outdated
  return (
    <Empty
      title={t(checked ? 'review.localPassed' : 'review.noModel')}
      action={<Button onClick={() => showSettings(true)}>{t('settings.add')}</Button>}
    >
      {t('review.noModelHint')}
    </Empty>
  )
}

export function ReviewTab() {
  const { t } = useTranslation()
  const { report, threads, chapter, draft } = useChapter()
  const { findings = [], reviews = [], proposals = [] } = report ?? {}
  const open = findings.filter(({ state }) => state === 'open').sort((a, b) => Number(b.blocking) - Number(a.blocking))
  const ruled = findings.filter(({ state }) => state !== 'open')
  const here = threads.filter(
    ({ status, planted, steps, due }) =>
      [planted, ...steps.map(({ at }) => at)].some((at) => at?.position === chapter.position) ||
      (status !== 'closed' && due && due.from.position <= chapter.position),
  )
  if (report === undefined) return null

  return (
    <>
      {reviews.length + findings.length === 0 && <Unchecked />}
      {report?.outdated && !draft && reviews.length > 0 && <p className="muted aside">{t('review.outdated')}</p>}
      {open.map((finding) => (
        <FindingCard key={finding.id} finding={finding} />
      ))}
      {reviews.map((review) => (
        <ReviewCard
          key={review.agent}
          review={review}
          open={open.filter((each) => each.review === review.agent).length}
        />
      ))}
      {proposals.length > 0 && <Proposals proposals={proposals} accepted={report?.state === 'accepted'} />}
      {here.length > 0 && <h2>{t('review.threadsHere')}</h2>}
      <Paged items={here.reverse()} size={8}>
        {(thread) => <LinkedThread key={thread.id} thread={thread} />}
      </Paged>
      {ruled.length > 0 && <h2>{t('review.ruled')}</h2>}
      {ruled.map((finding) => (
        <FindingCard key={finding.id} finding={finding} />
      ))}
    </>
  )
}
