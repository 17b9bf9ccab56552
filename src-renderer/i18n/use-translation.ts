import i18next, { type TFunction } from 'i18next'
import { create } from 'zustand'

const bound = () => ({ t: i18next.t.bind(i18next) as TFunction })

/**
 * Draws a component again when the language changes, with a new `t`. The hook of react-i18next copies all of i18next
 * for each component, which took a sixth of a screen's time.
 */
export const useTranslation = create(bound)

i18next.on('languageChanged', () => useTranslation.setState(bound()))
