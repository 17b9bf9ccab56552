import type { Language } from './prose/text'

type Labels = Readonly<Record<string, Record<Language, string>>>

export const entityTypes = ['character', 'place', 'faction', 'item', 'power', 'rule'] as const

const typeLabels: Labels = {
  character: { zh: '人物', en: 'character' },
  place: { zh: '地点', en: 'place' },
  faction: { zh: '势力', en: 'faction' },
  item: { zh: '物品', en: 'item' },
  power: { zh: '力量体系', en: 'power system' },
  rule: { zh: '世界规则', en: 'rule of the world' },
}

/** The built-in fields. A `list` field gathers values; any other holds its latest. */
export const fields = {
  description: { zh: '简介', en: 'description', list: false },
  appearance: { zh: '外貌', en: 'appearance', list: false },
  traits: { zh: '性格', en: 'traits', list: true },
  speech: { zh: '说话方式', en: 'speech', list: false },
  motive: { zh: '所求', en: 'motive', list: false },
  status: { zh: '生死', en: 'status', list: false },
  location: { zh: '所在', en: 'location', list: false },
  body: { zh: '身体', en: 'body', list: true },
  rank: { zh: '身份', en: 'rank', list: false },
  abilities: { zh: '能力', en: 'abilities', list: true },
  possessions: { zh: '持有', en: 'possessions', list: true },
  knowledge: { zh: '得知', en: 'knows', list: true },
  holder: { zh: '归属', en: 'held by', list: false },
} as const
export type Field = keyof typeof fields
export const fieldNames = Object.keys(fields) as [Field, ...Field[]]

const statusLabels: Labels = {
  alive: { zh: '在世', en: 'alive' },
  dead: { zh: '已故', en: 'dead' },
  missing: { zh: '下落不明', en: 'missing' },
}

const labelIn = (labels: Readonly<Record<string, Pick<Labels[string], Language>>>, key: string, language: Language) =>
  (Object.hasOwn(labels, key) ? labels[key]?.[language] : undefined) ?? key

/** Types, fields and values that the author made up are their own labels. */
export const typeLabel = (type: string, language: Language): string => labelIn(typeLabels, type, language)
export const fieldLabel = (field: string, language: Language): string => labelIn(fields, field, language)
export const valueLabel = (field: string, value: string, language: Language): string =>
  field === 'status' ? labelIn(statusLabels, value, language) : value

/** The status that a word stands for, be it the status itself or its label in either language. */
export function statusOf(word: string): string | undefined {
  const wanted = word.trim().toLowerCase()
  return Object.entries(statusLabels).find(([status, { zh }]) => wanted === status || wanted === zh)?.[0]
}

export const isListField = (field: string): boolean => Object.hasOwn(fields, field) && fields[field as Field].list

export const threadCode = (serial: number): string => `F-${String(serial).padStart(3, '0')}`
