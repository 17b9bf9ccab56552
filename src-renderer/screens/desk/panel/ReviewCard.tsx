import { useTranslation } from 'react-i18next'
import type { Report } from '@shared/contract/review'
import { act } from '../../../app/actions'
import { call } from '../../../app/bridge'
import { describeFailure } from '../../../i18n'
import { Button } from '../../../ui/Button'
import { Card } from '../../../ui/Card'
import { useChapter } from '../desk-state'

/** The chapter's tension from start to end, on a scale of ten. */
function TensionCurve({ tension }: { tension: number[] }) {
  const { t } = useTranslation()
  const step = 300 / (tension.length - 1)
  const heights = tension.map((value) => 42 - value * 4)
  const curve = heights
    .map((y, at) =>
      at === 0
        ? `M0,${y}`
        : `C${(at - 0.5) * step},${heights[at - 1] ?? y} ${(at - 0.5) * step},${y} ${at * step},${y}`,
    )
    .join(' ')
  return (
    <svg
      className="tension"
      viewBox="0 0 300 44"
      preserveAspectRatio="none"
      role="img"
      aria-label={t('review.tension')}
    >
      <path d={`${curve} V44 H0 Z`} className="area" />
      <path d={curve} className="line" />
    </svg>
  )
}

/** How one of the five calls went. `open` counts its findings that await a ruling. */
export function ReviewCard({ review, open }: { review: Report['reviews'][number]; open: number }) {
  const { t } = useTranslation()
  const { subject, report } = useChapter()
  const { agent, state, failure, summary } = review
  const title = t(`review.by.${agent}`)
  if (state === 'running') return <Card title={title} working status={t('review.reading')} />
  if (!summary) {
    return (
      <Card title={title} tone="note" status={t('review.notDone')}>
        <p className="muted small">{failure && describeFailure(failure)}</p>
        <div>
          <Button
            disabled={report?.state === 'checking'}
            onClick={() => act(() => call('review.check', { ...subject, only: agent }))}
          >
            {t('review.retry')}
          </Button>
        </div>
      </Card>
    )
  }

  const { score, hook, tension = [], dropped } = summary
  const proposes = agent === 'threads' || agent === 'extractor'
  // What these two find stands in the list of proposals.
  if (proposes && dropped === 0) return null
  const status = [
    score !== undefined && t('review.score', { score }),
    hook !== undefined && t(hook ? 'review.hook' : 'review.noHook'),
    open > 0 ? t('review.open', { count: open }) : hook === undefined && t(proposes ? 'review.done' : 'review.clean'),
  ]
  return (
    <Card title={title} tone={open > 0 || hook === false ? 'note' : 'good'} status={status.filter(Boolean).join(' · ')}>
      {tension.length > 1 && <TensionCurve tension={tension} />}
      {dropped > 0 && <p className="muted small">{t('review.dropped', { count: dropped })}</p>}
    </Card>
  )
}
