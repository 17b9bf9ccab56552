import './app.css'
import { useEffect, useLayoutEffect, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Preferences } from '@shared/contract/library'
import { toFailure, type Failure } from '@shared/errors'
import { setLanguage } from '../i18n'
import { Desk } from '../screens/desk/Desk'
import { Library } from '../screens/library/Library'
import { Settings } from '../screens/settings/Settings'
import { Notices } from '../screens/storage/Notices'
import { Toasts } from '../ui/Toasts'
import { lazily } from './lazily'
import { useNavigation } from './navigation'
import { useRead } from './queries'
import { ServerEnded } from './ServerEnded'

const Rescue = lazily<'Rescue', { failure: Failure }>(() => import('../screens/storage/Rescue'), 'Rescue')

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
