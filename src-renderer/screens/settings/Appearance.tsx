import { useTranslation } from 'react-i18next'
import { languages, type Language } from '@shared/prose/text'
import { prefer } from '../../app/appearance'
import { interfaceLanguage, languageNames } from '../../i18n'
import { SelectField } from '../../ui/Field'
import { LookFields } from './LookFields'

export function Appearance() {
  const { t } = useTranslation()
  return (
    <section className="stack">
      <h2>{t('settings.appearance')}</h2>
      <SelectField
        label={t('settings.language')}
        value={interfaceLanguage()}
        options={languages.map((language) => [language, languageNames[language]])}
        onChange={({ target }) => prefer({ language: target.value as Language })}
      />
      <LookFields />
    </section>
  )
}
