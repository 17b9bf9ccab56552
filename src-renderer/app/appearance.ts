import type { Preferences } from '@shared/contract/library'
import { showFailure } from './actions'
import { call } from './bridge'
import { patchRead, useRead } from './queries'

/** Takes effect at once, and is stored behind. */
export function prefer(preferences: Preferences): void {
  patchRead('preferences.get', {}, (old) => ({ ...old, ...preferences }))
  call('preferences.set', preferences).catch(showFailure)
}

export const usePreferences = (): Preferences => useRead('preferences.get', {}).data ?? {}
