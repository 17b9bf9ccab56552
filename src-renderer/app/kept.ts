import { create } from 'zustand'
import { createJSONStorage, persist } from 'zustand/middleware'

/** A store of JSON that outlasts a reload of the page, and ends with its window. */
export const keptStore = <State>(name: string, initial: State) =>
  create<State>()(persist(() => initial, { name, storage: createJSONStorage(() => sessionStorage) }))

const useTypedTexts = keptStore<Record<string, string | undefined>>('typed', {})

export function setTyped(key: string, text: string): void {
  useTypedTexts.setState({ [key]: text || undefined })
}

/** What the author has typed under a key, and not sent yet. */
export function useTyped(key: string): [text: string, type: (text: string) => void] {
  return [useTypedTexts((all) => all[key]) ?? '', (text) => setTyped(key, text)]
}
