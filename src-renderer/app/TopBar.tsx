import { Settings } from 'lucide-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { IconButton } from '../ui/Button'
import { goTo, showSettings, useNavigation } from './navigation'

export function TopBar({ children, tools }: { children: ReactNode; tools?: ReactNode }) {
  const { t } = useTranslation()
  const inSettings = useNavigation((navigation) => navigation.inSettings)
  return (
    <header className="top-bar">
      <button className="seal" aria-label={t('library.title')} title={t('library.title')} onClick={() => goTo(null)}>
        伏
      </button>
      {children}
      <span className="spacer" />
      {tools}
      {!inSettings && <IconButton icon={Settings} label={t('settings.title')} onClick={() => showSettings(true)} />}
    </header>
  )
}
