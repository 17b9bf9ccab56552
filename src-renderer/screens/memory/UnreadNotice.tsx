import { showView } from '../../app/navigation'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'

/** Leads to "Continue this book" while at least so many chapters have no digest. */
export function UnreadNotice({ atLeast = 1 }: { atLeast?: number }) {
  const { t } = useTranslation()
  const count = useRead('catchUp.status', { workId: useWork().workId }).data?.unread ?? 0
  return (
    count >= atLeast && (
      <div className="card">
        <div className="row wrap">
          <span className="unread">{t('catchUp.unreadHint', { count })}</span>
          <Button onClick={() => showView('catchUp')}>{t('catchUp.title')}</Button>
        </div>
      </div>
    )
  )
}
