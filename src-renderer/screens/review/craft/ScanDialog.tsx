import { useState } from 'react'
import { scanReviewers, type ReviewerName } from '@shared/reviewers'
import { call } from '../../../app/bridge'
import { useWork } from '../../../app/open-work'
import { useRead } from '../../../app/queries'
import { useTranslation } from '../../../i18n'
import { Dialog } from '../../../ui/Dialog'
import { Tick } from '../../../ui/Tick'
import { Price } from '../../jobs/Price'
import { useChapterRange } from '../../memory/ChapterField'
import { useHasModel } from '../../models/needs-model'

export function ScanDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation()
  const { workId, writtenTo } = useWork()
  const hasModel = useHasModel()
  const { from, to, fields } = useChapterRange(1, writtenTo)
  const [reviews, setReviews] = useState<ReviewerName[]>([])
  const [again, setAgain] = useState(false)
  const scope = { workId, from, to, reviews, again }
  const paid = reviews.length > 0
  const quote = useRead('scan.quote', scope, { enabled: paid, gcTime: 0 })
  // Nothing is paid for until its price has been shown.
  const submit = { label: t('scan.begin'), run: () => call('scan.start', scope), disabled: paid && quote.isPending }
  return (
    <Dialog title={t('scan.title')} onClose={onClose} submit={submit}>
      {fields}
      <div className="stack">
        <Tick label={t('review.by.local')} checked disabled />
        {scanReviewers.map((review) => (
          <Tick
            key={review}
            label={t(`scan.by.${review}`)}
            checked={reviews.includes(review)}
            disabled={!hasModel}
            onChange={(on) => setReviews(on ? [...reviews, review] : reviews.filter((each) => each !== review))}
          />
        ))}
        {paid && <Tick label={t('scan.again')} checked={again} onChange={setAgain} />}
      </div>
      {paid ? (
        <Price quote={quote.data} error={quote.error} />
      ) : (
        <p className="muted">{t(hasModel ? 'scan.free' : 'scan.noModel')}</p>
      )}
    </Dialog>
  )
}
