import { useRead } from '../../app/queries'
import { formatTime, useTranslation } from '../../i18n'
import { Paged } from '../../ui/Paged'
import { draftName } from '../chapter/draft-words'
import { useChapter } from '../chapter/open-chapter'
import { titleOf } from './findings'

/** Every check of the chapter and its drafts. */
export function ReviewHistory() {
  const { t } = useTranslation()
  const { ref, drafts } = useChapter()
  const checks = useRead('review.history', ref).data ?? []
  if (checks.length === 0) return null
  return (
    <section className="stack" aria-label={t('review.history')}>
      <h2>{t('review.history')}</h2>
      <div className="card listing">
        <Paged items={checks} size={4}>
          {({ id, candidateId, ofDraft, at, health, done, earlier, failed, findings }) => (
            <details key={id}>
              <summary className="row">
                <span className="spacer one-line">
                  {ofDraft ? draftName(drafts, candidateId) : t('desk.text')}{' '}
                  <span className="muted small">{formatTime(at)}</span>
                </span>
                <span className="figure">
                  {health === null
                    ? t('review.unchecked')
                    : findings.length > 0
                      ? t('review.places', { count: findings.length })
                      : t('review.clean')}
                </span>
              </summary>
              <p className="muted">
                {[t('review.by.local'), ...done.map((each) => t(`review.by.${each}`))].join(' · ')}
                {earlier.map((each) => ` · ${t(`review.by.${each}`)} (${t('review.ofEarlierText')})`)}
                {failed.map((each) => ` · ${t(`review.by.${each}`)} (${t('review.notDone')})`)}
              </p>
              {findings.map((finding, nth) => (
                <p key={nth} className="one-line">
                  {titleOf(finding)}{' '}
                  <span className="muted">
                    {finding.state !== 'open' && `(${t(`review.${finding.state}`)})`} {finding.quote}
                  </span>
                </p>
              ))}
            </details>
          )}
        </Paged>
      </div>
    </section>
  )
}
