import type { Report, ReviewSummary } from '@shared/contract/review'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useRead } from '../../app/queries'
import { describeFailure, useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { dotted } from '../../ui/words'
import { useReveal } from '../chapter/linking'
import { useChapter } from '../chapter/open-chapter'
import { Claims } from './Claims'
import { LeftOutList } from './LeftOutList'
import { PaceChart } from './craft/PaceChart'

function Pace({ summary: { tension, beats } }: { summary: ReviewSummary }) {
  const { ref } = useChapter()
  const template = useRead('pace.templates', { workId: ref.workId }).data?.inUse.template
  return <PaceChart tension={tension} beats={beats} wanted={template?.curve} onBeat={useReveal()} />
}

/** How one of the five calls went. `open` counts its findings that await a ruling. */
export function ReviewCard({ review, open }: { review: Report['reviews'][number]; open: number }) {
  const { t } = useTranslation()
  const { subject, report } = useChapter()
  const { agent, state, failure, summary, earlier } = review
  const title = t(`review.by.${agent}`)
  if (state === 'running') return <Card title={title} working status={t('review.reading')} />
  const retry = (
    <div>
      <Button
        disabled={report?.state === 'checking'}
        onClick={() => act(() => call('review.check', { ...subject, only: agent }))}
      >
        {t('review.retry')}
      </Button>
    </div>
  )
  if (!summary) {
    return (
      <Card title={title} tone="note" status={t('review.notDone')}>
        <p className="muted small">{failure && describeFailure(failure)}</p>
        {retry}
      </Card>
    )
  }

  const { score, hook, padding, dropped, leftOut, supplement, claims, by } = summary
  const proposes = agent === 'threads' || agent === 'extractor'
  // What these two find stands in the list of proposals.
  if (proposes && dropped === 0 && !(by && agent === 'extractor')) return null
  // Its findings have cards of their own, and it has nothing to add to them.
  if (agent === 'continuity' && open > 0 && dropped === 0 && !claims && !by) return null
  const status = dotted(
    earlier && t('review.ofEarlierText'),
    score !== undefined && t('review.score', { score }),
    hook !== undefined && t(hook ? 'review.hook' : 'review.noHook'),
    padding && t('pace.padded', { percent: Math.round(padding * 100) }),
    open > 0
      ? t('review.open', { count: open })
      : !earlier && hook === undefined && score === undefined && t(proposes ? 'review.done' : 'review.clean'),
  )
  return (
    <Card
      title={title}
      tone={open > 0 || supplement === 'failed' ? 'note' : earlier ? 'plain' : 'good'}
      status={status}
    >
      {by && <p className="muted small">{t('outside.reviewedBy', { client: by })}</p>}
      {agent === 'pace' && <Pace summary={summary} />}
      {claims && <Claims claims={claims} />}
      {supplement === 'failed' && <p className="muted small">{t('review.claims.cutShort')}</p>}
      {supplement === 'failed' && retry}
      {dropped > 0 &&
        (leftOut ? (
          <LeftOutList all={leftOut} />
        ) : (
          <p className="muted small">{t('review.dropped', { count: dropped })}</p>
        ))}
    </Card>
  )
}
