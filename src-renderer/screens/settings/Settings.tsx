import './settings.css'
import { ArrowLeft } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { useCommands } from '../../app/commands'
import { showSettings, useNavigation } from '../../app/navigation'
import { TopBar } from '../../app/TopBar'
import { Button } from '../../ui/Button'
import { Contained } from '../../ui/Contained'
import { sectionNames, sections } from './sections'

export function Settings() {
  const { t } = useTranslation()
  const section = useNavigation((navigation) => navigation.section)
  const { Body } = sections[section]
  useCommands([{ label: t('settings.back'), keys: 'Escape', run: () => showSettings(false) }])
  return (
    <>
      <TopBar>
        <h1>{t('settings.title')}</h1>
      </TopBar>
      <div className="split-view settings">
        <nav className="side-list" aria-label={t('settings.title')}>
          <Button icon={ArrowLeft} onClick={() => showSettings(false)}>
            {t('settings.back')}
          </Button>
          <div className="side-items">
            {sectionNames.map((name) => (
              <button key={name} aria-current={name === section} onClick={() => showSettings(true, name)}>
                {t(sections[name].label)}
              </button>
            ))}
          </div>
        </nav>
        <main key={section} className="view-body">
          <div className="view-column">
            <Contained>
              <Body />
            </Contained>
          </div>
        </main>
      </div>
    </>
  )
}
