import { useTranslation } from 'react-i18next'
import { useWork } from '../../app/open-work'
import { useAsOf } from '../memory/as-of'
import { Fields } from './Fields'

export function NarrativeState() {
  const { t } = useTranslation()
  const { nameAt, headingAt } = useWork()
  const { position } = useAsOf()
  return (
    <div className="view-body">
      <div className="view-column">
        <section className="stack" aria-label={t('state.work')}>
          <h2>{t('state.work')}</h2>
          <p className="muted">{t('state.workHint')}</p>
          <Fields subject="work" type="work" />
        </section>
        {position > 0 && (
          <section className="stack" aria-label={nameAt(position)}>
            <h2>{headingAt(position)}</h2>
            <p className="muted">{t('state.chapterHint')}</p>
            <Fields subject="chapter" type="chapter" />
          </section>
        )}
      </div>
    </div>
  )
}
