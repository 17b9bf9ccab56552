import { create } from 'zustand'
import type { Preferences } from '@shared/contract/library'
import { act } from './actions'
import { call } from './bridge'

export type Place = NonNullable<Preferences['place']>

interface Navigation {
  /** Null in the library; undefined until the author moves from where they left off. */
  place?: Place | null
  inSettings: boolean
}

export const useNavigation = create<Navigation>(() => ({ inSettings: false }))

/** Moves only once all typing is saved. */
export function goTo(place: Place | null): void {
  act(() => {
    useNavigation.setState({ place, inSettings: false })
    return call('preferences.set', { place })
  })
}

export function showSettings(inSettings: boolean): void {
  act(() => useNavigation.setState({ inSettings }))
}
