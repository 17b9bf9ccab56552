import type { Finding } from '@shared/contract/review'
import { isFinished } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Card } from '../../ui/Card'
import { Empty } from '../../ui/Empty'
import { Paged } from '../../ui/Paged'
import { useChapter } from '../chapter/open-chapter'
import { UnreadNotice } from '../memory/UnreadNotice'
import { AddProviderButton } from '../models/needs-model'
import { Decisions, Proposals } from '../proposals/Proposals'
import { isDue } from '../threads/due'
import { LinkedThread } from '../threads/ThreadsTab'
import { ChapterFinding, FixTypos } from './ChapterFinding'
import { useFindings } from './findings'
import { ReviewCard } from './ReviewCard'
import { ReviewDrift } from './ReviewDrift'
import { ReviewHistory } from './ReviewHistory'

/** From so many unread chapters on, the next one would be written blind. */
const muchUnread = 10

/** Shown while continuity has not read all of the text. */
function Unchecked({ newSentences: count }: { newSentences?: number }) {
  const { t } = useTranslation()
  return (
    <Card title={t('review.unchecked')} tone="note">
      <p className="muted small">{count ? t('review.newSentences', { count }) : t('review.uncheckedHint')}</p>
    </Card>
  )
}

function NothingYet() {
  const { t } = useTranslation()
  const { hasModel, report, chapter } = useChapter()
  if (hasModel) return <Empty title={t('review.empty')}>{t('review.emptyHint')}</Empty>
  const checked = report ? !report.outdated : isFinished(chapter)
  return (
    <Empty title={t(checked ? 'review.localPassed' : 'review.noModel')} action={<AddProviderButton />}>
      {!checked && t('review.acceptMeans')}
      {t('review.noModelHint')}
    </Empty>
  )
}

const cardsOf = (findings: readonly Finding[]) =>
  findings.map((finding) => <ChapterFinding key={finding.id} finding={finding} />)

export function ReviewTab() {
  const { t } = useTranslation()
  const { ref, subject, report, threads, chapter, draft } = useChapter()
  // The cards below read these, but are drawn only once the report is here.
  useRead('style.drift', subject)
  useRead('review.history', ref)
  const { reviews = [] } = report ?? {}
  const findings = useFindings()
  const open = findings.filter(({ state }) => state === 'open')
  const checked =
    report &&
    report.state !== 'checking' &&
    (reviews.length > 0 || report.state === 'passed' || report.state === 'rejected')
  const unchecked = report?.unchecked && (checked || report.state === 'accepted')
  const continuity = reviews.find(({ agent }) => agent === 'continuity')
  const ruled = findings.filter(({ state }) => state !== 'open')
  const here = threads.filter(
    (thread) =>
      [thread.planted, ...thread.steps.map(({ at }) => at)].some((at) => at?.position === chapter.position) ||
      isDue(thread, chapter.position),
  )
  if (report === undefined) return null

  return (
    <>
      {chapter.status === 'planned' && !draft && <UnreadNotice atLeast={muchUnread} />}
      {reviews.length + findings.length === 0 && !unchecked && <NothingYet />}
      {unchecked && <Unchecked newSentences={continuity?.earlier?.newSentences} />}
      {report?.outdated && !draft && reviews.length > 0 && <p className="muted small">{t('review.outdated')}</p>}
      {cardsOf(open.filter(({ blocking }) => blocking))}
      <Decisions />
      <FixTypos open={open} />
      {cardsOf(open.filter(({ blocking }) => !blocking))}
      <Proposals />
      {reviews.map((review) => (
        <ReviewCard
          key={review.agent}
          review={review}
          open={open.filter((each) => each.review === review.agent).length}
        />
      ))}
      {checked && !unchecked && reviews.length === 0 && findings.length > 0 && (
        <p className="muted small">{t('review.localOnly')}</p>
      )}
      <ReviewDrift />
      {here.length > 0 && <h2>{t('review.threadsHere')}</h2>}
      <Paged items={here.reverse()} size={8}>
        {(thread) => <LinkedThread key={thread.id} thread={thread} />}
      </Paged>
      {ruled.length > 0 && <h2>{t('review.ruled')}</h2>}
      {cardsOf(ruled)}
      <ReviewHistory />
    </>
  )
}
