import './settings.css'
import { ArrowLeft } from 'lucide-react'
import type { ComponentType } from 'react'
import { useCommands } from '../../app/commands'
import { lazily } from '../../app/lazily'
import { sectionLabels, sectionNames, showSettings, useNavigation, type SectionName } from '../../app/navigation'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { FailureBoundary } from '../../ui/FailureBoundary'
import { TopBar } from '../shell/TopBar'

const bodies: Record<SectionName, ComponentType> = {
  models: lazily(() => import('../models/Models'), 'Models'),
  costs: lazily(() => import('../models/Costs'), 'Costs'),
  agents: lazily(() => import('../planning/skills/Agents'), 'Agents'),
  outside: lazily(() => import('../outside/OutsideAgents'), 'OutsideAgents'),
  appearance: lazily(() => import('./Appearance'), 'Appearance'),
  storage: lazily(() => import('../backup/StorageSettings'), 'StorageSettings'),
}

export function Settings() {
  const { t } = useTranslation()
  const section = useNavigation((navigation) => navigation.section)
  const Body = bodies[section]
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
                {t(sectionLabels[name])}
              </button>
            ))}
          </div>
        </nav>
        <main key={section} className="view-body">
          <div className="view-column">
            <FailureBoundary>
              <Body />
            </FailureBoundary>
          </div>
        </main>
      </div>
    </>
  )
}
