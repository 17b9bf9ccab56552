/** A phrase in Chinese and English. A third entry is the English for a `count` of one. */
type Phrase = readonly [zh: string, en: string, enForOne?: string]

export interface Phrases {
  readonly [key: string]: Phrase | Phrases
}

export type Translation<Tree> = { [Key in keyof Tree]: Tree[Key] extends Phrase ? string : Translation<Tree[Key]> }

const isPhrase = (entry: Phrase | Phrases): entry is Phrase => Array.isArray(entry)

/** One language's side of the phrases, as i18next takes it. */
export function translationOf(phrases: Phrases, language: 'zh' | 'en'): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(phrases).flatMap(([key, entry]): [string, unknown][] => {
      if (!isPhrase(entry)) return [[key, translationOf(entry, language)]]
      const [zh, en, enForOne = en] = entry
      return language === 'zh'
        ? [[key, zh]]
        : [
            [key, en],
            [`${key}_one`, enForOne],
          ]
    }),
  )
}

/** The app's own message is English, and often more exact than a phrase for its whole code could be. */
export const asSent = '{{message}}'
