import './settings.css'
import { ArrowLeft } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Preferences } from '@shared/contract/library'
import { languages, type Language } from '@shared/prose/text'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { showSettings } from '../../app/navigation'
import { TopBar } from '../../app/TopBar'
import { interfaceLanguage, languageNames } from '../../i18n'
import { Button } from '../../ui/Button'
import { SelectField } from '../../ui/Field'
import { Caps } from './Caps'
import { Prices } from './Prices'
import { Providers } from './Providers'
import { Tiers } from './Tiers'

const themes = ['system', 'paper', 'night'] as const
const prefer = (preferences: Preferences) => act(() => call('preferences.set', preferences))

export function Settings({ preferences }: { preferences: Preferences }) {
  const { t } = useTranslation()
  return (
    <>
      <TopBar>
        <h1>{t('settings.title')}</h1>
      </TopBar>
      <main className="screen">
        <div className="screen-column settings">
          <nav>
            <Button icon={ArrowLeft} onClick={() => showSettings(false)}>
              {t('settings.back')}
            </Button>
          </nav>
          <Providers />
          <Tiers />
          <Prices />
          <Caps />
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
                value={preferences.theme ?? 'system'}
                options={themes.map((theme) => [theme, t(`settings.themes.${theme}`)])}
                onChange={({ target }) => prefer({ theme: target.value as Preferences['theme'] })}
              />
            </div>
          </section>
        </div>
      </main>
    </>
  )
}
