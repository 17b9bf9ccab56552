import type { LeftOut } from '@shared/contract/proposals'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { useChapter } from '../chapter/open-chapter'
import { wordingOf } from '../proposals/ProposalWords'

/** What a reviewer said and Fubi did not take, each with its reason. */
export function LeftOutList({ all }: { all: readonly LeftOut[] }) {
  const { t } = useTranslation()
  const { ref, report } = useChapter()
  return (
    <details className="folded small">
      <summary>{t('review.leftOut.title', { count: all.length })}</summary>
      {all.map(({ quote, reason, about, change }, at) => (
        <div key={`${at} ${quote}`} className="proposal">
          <span className="spacer">
            {change ? wordingOf(change, t).title : about}
            {quote && <span className="quote">{quote}</span>}
            <small className="muted">{t(`review.leftOut.${reason}`)}</small>
          </span>
          {change && report && (
            <Button
              onClick={() => act(() => call('proposals.keep', { ...ref, candidateId: report.candidateId, change }))}
            >
              {t('review.leftOut.keep')}
            </Button>
          )}
        </div>
      ))}
    </details>
  )
}
