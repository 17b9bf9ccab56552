import type { Language } from '@shared/prose/text'
import { setPreferences, usePreferences } from '../../app/preferences'
import { interfaceLanguage, languageOptions, useTranslation } from '../../i18n'
import { SelectField } from '../../ui/Field'
import { Section } from '../../ui/Section'
import { styleOf } from './look'
import { LookFields } from './LookFields'

export function Appearance() {
  const { t } = useTranslation()
  return (
    <Section title={t('settings.appearance')}>
      <div className="stack appearance">
        <SelectField
          label={t('settings.language')}
          value={interfaceLanguage()}
          options={languageOptions}
          onChange={({ target }) => setPreferences({ language: target.value as Language })}
        />
        <LookFields />
        <figure className="card" style={styleOf(usePreferences())}>
          <figcaption className="muted small">{t('settings.sampleTitle')}</figcaption>
          <p className="sample">{t('settings.sample')}</p>
        </figure>
      </div>
    </Section>
  )
}
