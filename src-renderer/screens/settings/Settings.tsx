import './settings.css'
import { ArrowLeft } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { useCommands } from '../../app/commands'
import { showSettings, useNavigation } from '../../app/navigation'
import { TopBar } from '../../app/TopBar'
import { Button } from '../../ui/Button'
import { Segments } from '../../ui/Segments'
import { sectionNames, sections } from './sections'

export function Settings() {
  const { t } = useTranslation()
  const section = useNavigation((navigation) => navigation.section)
  const { Body } = sections[section]
  useCommands([{ label: t('settings.back'), run: () => showSettings(false) }])
  return (
    <>
      <TopBar>
        <h1>{t('settings.title')}</h1>
      </TopBar>
      <main className="screen">
        <div className="screen-column settings">
          <nav className="row wrap">
            <Button icon={ArrowLeft} onClick={() => showSettings(false)}>
              {t('settings.back')}
            </Button>
            <span className="spacer" />
            <Segments
              label={t('settings.title')}
              value={section}
              options={sectionNames.map((name) => [name, t(sections[name].label)])}
              onChange={(chosen) => showSettings(true, chosen)}
            />
          </nav>
          <Body />
        </div>
      </main>
    </>
  )
}
