import { useRead } from '../../../app/queries'
import { formatTime, useTranslation } from '../../../i18n'
import { useChapter } from '../../chapter/open-chapter'

/** The suggestions for passages that were taken, discarded or left to expire. */
export function PastRewordings() {
  const { t } = useTranslation()
  const { ref } = useChapter()
  const { data = [] } = useRead('candidates.list', { ...ref, source: 'anchored' })
  const past = data.filter(({ undecided, text }) => !undecided && text).reverse()
  if (past.length === 0) return null
  return (
    <>
      <h2>{t('caret.history')}</h2>
      <div className="card listing">
        {past.map(({ id, text, state, createdAt }) => (
          <details key={id}>
            <summary className="row">
              <span className="one-line spacer">{text}</span>
              <small className="muted">
                {t(`draft.state.${state}`, state)} · {formatTime(createdAt)}
              </small>
            </summary>
            <p className="verbatim">{text}</p>
          </details>
        ))}
      </div>
    </>
  )
}
