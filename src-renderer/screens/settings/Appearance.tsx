import { useTranslation } from 'react-i18next'
import type { Preferences } from '@shared/contract/library'
import { languages, type Language } from '@shared/prose/text'
import { prefer, usePreferences } from '../../app/appearance'
import { interfaceLanguage, languageNames } from '../../i18n'
import { SelectField } from '../../ui/Field'

const themes = ['system', 'paper', 'night'] as const

export function Appearance() {
  const { t } = useTranslation()
  const { theme = 'system' } = usePreferences()
  return (
    <section className="stack">
      <h2>{t('settings.appearance')}</h2>
      <div className="field-row">
        <SelectField
          label={t('settings.language')}
          value={interfaceLanguage()}
          options={languages.map((language) => [language, languageNames[language]])}
          onChange={({ target }) => prefer({ language: target.value as Language })}
        />
        <SelectField
          label={t('settings.theme')}
          value={theme}
          options={themes.map((each) => [each, t(`settings.themes.${each}`)])}
          onChange={({ target }) => prefer({ theme: target.value as Preferences['theme'] })}
        />
      </div>
    </section>
  )
}
