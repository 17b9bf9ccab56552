import type { Preferences } from '@shared/contract/library'
import { showFailure } from './actions'
import { call } from './bridge'
import { patchRead, useRead } from './queries'

/** Takes effect at once, and is stored behind. */
export function setPreferences(preferences: Preferences): void {
  patchRead('preferences.get', {}, (old) => ({ ...old, ...preferences }))
  call('preferences.set', preferences).catch(showFailure)
}

const withoutPlace = ({ place, ...preferences }: Preferences): Preferences => preferences

/** The author's settings. Where they are changes with every chapter, and is left out. */
export const usePreferences = (): Preferences => useRead('preferences.get', {}, { select: withoutPlace }).data ?? {}
