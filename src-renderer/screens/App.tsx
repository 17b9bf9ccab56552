import './shell/shell.css'
import { useEffect, useLayoutEffect, useState } from 'react'
import type { Preferences } from '@shared/contract/library'
import { toFailure, type Failure } from '@shared/errors'
import { lazily } from '../app/lazily'
import { useNavigation } from '../app/navigation'
import { useRead } from '../app/queries'
import { setLanguage, useTranslation } from '../i18n'
import { Toasts } from '../ui/Toasts'
import { Notices } from './backup/Notices'
import { Desk } from './desk/Desk'
import { Library } from './library/Library'
import { Settings } from './settings/Settings'
import { ServerEnded } from './shell/ServerEnded'

const Rescue = lazily<'Rescue', { failure: Failure }>(() => import('./backup/Rescue'), 'Rescue')

const darkScheme = matchMedia('(prefers-color-scheme: dark)')

function useAppearance({ language, theme = 'system' }: Preferences = {}): void {
  const [systemIsDark, setSystemIsDark] = useState(darkScheme.matches)
  useEffect(() => {
    const follow = () => setSystemIsDark(darkScheme.matches)
    darkScheme.addEventListener('change', follow)
    return () => darkScheme.removeEventListener('change', follow)
  }, [])
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme === 'system' ? (systemIsDark ? 'night' : 'paper') : theme
  }, [theme, systemIsDark])
  useLayoutEffect(() => setLanguage(language), [language])
}

/** The whole window: Settings, a work's desk or the library, or the rescue screen if the library did not open. */
export function App() {
  const { t } = useTranslation()
  const { data: preferences, error } = useRead('preferences.get', {})
  const { place = preferences?.place, inSettings } = useNavigation()
  const storage = useRead('storage.status', {}, { enabled: error !== null })
  useAppearance(preferences ?? storage.data?.appearance)

  if (!preferences) {
    const shut = error && !storage.isPending
    return <main className="splash">{shut ? <Rescue failure={toFailure(error)} /> : t('app.opening')}</main>
  }
  return (
    <>
      {inSettings ? <Settings /> : place ? <Desk key={place.workId} place={place} /> : <Library />}
      <Notices />
      <ServerEnded />
      <Toasts />
    </>
  )
}
