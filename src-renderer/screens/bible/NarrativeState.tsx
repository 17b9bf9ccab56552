import { useWork } from '../../app/open-work'
import { useTranslation } from '../../i18n'
import { Section } from '../../ui/Section'
import { useAsOf } from '../memory/as-of'
import { Fields } from './Fields'

export function NarrativeState() {
  const { t } = useTranslation()
  const { headingAt } = useWork()
  const { position } = useAsOf()
  return (
    <div className="view-body">
      <div className="view-column">
        <Section landmark title={t('state.work')} hint={t('state.workHint')}>
          <Fields subject="work" type="work" />
        </Section>
        {position > 0 && (
          <Section landmark title={headingAt(position)} hint={t('state.chapterHint')}>
            <Fields subject="chapter" type="chapter" />
          </Section>
        )}
      </div>
    </div>
  )
}
