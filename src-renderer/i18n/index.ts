import i18next from 'i18next'
import type { Failure } from '@shared/errors'
import { languages, type Language } from '@shared/prose/text'
import { phrases } from './all'
import { translationOf, type Translation } from './phrases'

export { useTranslation } from './use-translation'

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: Translation<typeof phrases> }
  }
}

export const languageOptions = [
  ['zh', '中文'],
  ['en', 'English'],
] as const satisfies [Language, string][]

const systemLanguage: Language = navigator.language.startsWith('zh') ? 'zh' : 'en'

void i18next.init({
  lng: systemLanguage,
  resources: Object.fromEntries(
    languages.map((language) => [language, { translation: translationOf(phrases, language) }]),
  ),
  // React escapes what it renders.
  interpolation: { escapeValue: false },
})

export const interfaceLanguage = (): Language => i18next.language as Language

export function setLanguage(language = systemLanguage): void {
  document.documentElement.lang = language === 'zh' ? 'zh-CN' : 'en'
  if (language !== i18next.language) void i18next.changeLanguage(language)
}

export function describeFailure({ code, message, details }: Failure): string {
  const cause = i18next.t(`cause.${details?.why ?? 'misuse'}`, { ...details, message })
  const words = i18next.t(`error.${code}`, { ...details, message, cause })
  if (!details?.said || words.includes(message)) return words
  return interfaceLanguage() === 'zh' ? `${words}（${details.said}）` : `${words} (${details.said})`
}

/** A length in the unit of the work's language. */
export const formatLength = (count: number, language: Language): string =>
  i18next.t(`app.length.${language}`, { count })

/** The time, with the date unless it is today's. */
export function formatTime(when: string | Date): string {
  const date = new Date(when)
  const today = date.toDateString() === new Date().toDateString()
  return date.toLocaleString(i18next.language, { dateStyle: today ? undefined : 'medium', timeStyle: 'short' })
}
