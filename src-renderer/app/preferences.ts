import type { Preferences } from '@shared/contract/library'
import { showFailure } from './actions'
import { call } from './bridge'
import { patchRead, useRead } from './queries'

/** Applies preferences in the window at once, and then stores them. */
export function setPreferences(preferences: Preferences): void {
  patchRead('preferences.get', {}, (old) => ({ ...old, ...preferences }))
  call('preferences.set', preferences).catch(showFailure)
}

const withoutPlace = ({ place, ...preferences }: Preferences): Preferences => preferences

/** The author's preferences without `place`, so that a switch of chapter does not redraw the caller. */
export const usePreferences = (): Preferences => useRead('preferences.get', {}, { select: withoutPlace }).data ?? {}
