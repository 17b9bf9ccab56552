import { z } from 'zod'
import { line, name } from '../contract/method'
import { because, FubiError } from '../errors'
import { keyMeant } from './synonyms'

export const fieldKinds = ['text', 'number', 'counter', 'enum', 'boolean', 'list', 'reference'] as const
export const fieldFlags = ['shown', 'sent', 'editable', 'searchable', 'exported'] as const

const yes = z.boolean().default(true)
const no = z.boolean().default(false)

const wholly = (pattern: string) => new RegExp(`^(?:${pattern})$`, 'u')

function isPattern(pattern: string): boolean {
  try {
    return Boolean(new RegExp(pattern, 'u'))
  } catch {
    return false
  }
}

export const fieldDef = z.strictObject({
  key: name,
  label: name,
  kind: z.enum(fieldKinds).default('text'),
  options: z.array(z.strictObject({ value: name, label: name })).default([]),
  /** The bounds of a number, or of the length of a text. */
  min: z.number().nullable().default(null),
  max: z.number().nullable().default(null),
  /** A regular expression that the whole of a text must match. */
  pattern: line.refine(isPattern, because('not_a_pattern', 'It is not a regular expression')).optional(),
  /** The type of entry that a reference must name. */
  refersTo: name.optional(),
  /** A form is not saved without it, and an entry that lacks it says so. */
  required: z.boolean().optional(),
  /** What a form starts with. */
  initial: line.optional(),
  /** What a counter is counted in, and how many of that each of its other denominations is worth. */
  unit: line.optional(),
  rates: z
    .array(z.strictObject({ unit: name, worth: z.number().positive() }))
    .max(10)
    .optional(),
  /** It does not change in the ordinary course of a story, so a new value may be a contradiction. */
  settled: no,
  /** It is the author's plan, and is sent only when the beats name it. */
  plan: no,
  shown: yes,
  sent: yes,
  editable: yes,
  searchable: yes,
  exported: yes,
})
export type FieldDef = z.infer<typeof fieldDef>

/**
 * Whether a field's first value describes its subject from the start, as looks do. A choice such as dead or alive is a
 * state, which comes about in some chapter.
 */
export const isTimeless = ({ kind, settled, plan }: FieldDef): boolean => plan || (settled && kind === 'text')

/** `fields` are the type's own; one with an inherited key overrides that field. */
export const typeDef = z.strictObject({
  key: name,
  label: name,
  parent: name.nullable(),
  fields: z.array(fieldDef).max(200),
})
export type TypeDef = z.infer<typeof typeDef>

/** The field with no bounds, pattern or type to refer to. A value must still be of its kind. */
export const withoutRules = (field: FieldDef): FieldDef => ({
  ...field,
  min: null,
  max: null,
  pattern: undefined,
  refersTo: undefined,
})

/** Whether a field holds any words, and not a number, a choice or a reference. */
export const isFreeText = ({ kind }: FieldDef): boolean => kind === 'text' || kind === 'list'

/** The types with no parent. */
export type Root = 'entity' | 'relation' | 'event' | 'work' | 'chapter'

/**
 * The built-in fields that Fubi's own code reads. A saved version of their type has them even if it does not list them,
 * and a field of the author's that has the label of one stands in for it.
 */
export const reliedOn = new Set('level age income promises claims flashback months firstDay day revised'.split(' '))

/** A work's types, with their inheritance resolved. */
export class Catalog {
  readonly #types: Map<string, TypeDef>
  readonly #fields = new Map<string, FieldDef[]>()

  constructor(readonly types: readonly TypeDef[]) {
    this.#types = new Map(types.map((type) => [type.key, type]))
  }

  get(key: string): TypeDef | undefined {
    return this.#types.get(key)
  }

  /** The type and its ancestors, its root first. */
  lineage(key: string | null): TypeDef[] {
    const type = key === null ? undefined : this.get(key)
    return type ? [...this.lineage(type.parent), type] : []
  }

  isA(key: string, ancestor: string): boolean {
    return this.lineage(key).some((type) => type.key === ancestor)
  }

  /** Whether a reference may name an entry of this type. */
  admits({ refersTo }: FieldDef, type: string): boolean {
    return !refersTo || !this.get(refersTo) || this.isA(type, refersTo)
  }

  /** The descendants of a root. */
  under(root: Root): TypeDef[] {
    return this.types.filter(({ key }) => key !== root && this.isA(key, root))
  }

  label(key: string): string {
    return this.get(key)?.label ?? key
  }

  #allFieldsOf(key: string): FieldDef[] {
    return [...new Map(this.lineage(key).flatMap(({ fields }) => fields.map((field) => [field.key, field]))).values()]
  }

  fieldsOf(key: string): FieldDef[] {
    const known = this.#fields.get(key)
    if (known) return known
    const all = this.#allFieldsOf(key)
    const fields = all.filter(
      (field) => !reliedOn.has(field.key) || !all.some((other) => other !== field && other.label === field.label),
    )
    this.#fields.set(key, fields)
    return fields
  }

  /** A type's field, by its key or else its label. */
  field(type: string, word: string): FieldDef | undefined {
    const fields = this.fieldsOf(type)
    const own = fields.find(({ key }) => key === word)
    const wanted =
      (!own && reliedOn.has(word) && this.#allFieldsOf(type).find(({ key }) => key === word)?.label) || word
    return own ?? fields.find(({ label }) => label === wanted)
  }
}

const truthWords = { true: /^(true|yes|是)$/i, false: /^(false|no|否)$/i }

/** The value as it is stored, or undefined if the field cannot hold it. Whom a reference names, the caller checks. */
export function readValue({ kind, options, min, max, pattern }: FieldDef, given: string): string | undefined {
  const text = given.trim()
  const within = (size: number) => size >= (min ?? -Infinity) && size <= (max ?? Infinity)
  if (!text) return undefined
  switch (kind) {
    case 'number':
    case 'counter': {
      // As a spreadsheet or an author writes it: ６１, 61.0, 6.1E+01, 61岁.
      const figure = /^(-?\d+(?:\.\d+)?(?:e[+-]?0?\d)?) ?(?:[岁歲]|years?(?: old)?)?$/i.exec(
        text.normalize('NFKC'),
      )?.[1]
      if (!figure || !within(Number(figure))) return undefined
      return /e|\.0+$/i.test(figure) ? String(Number(figure)) : figure
    }
    case 'enum':
      return (
        options.find(({ value, label }) => [value, label].some((word) => word.toLowerCase() === text.toLowerCase()))
          ?.value ??
        keyMeant(
          options.map(({ value }) => value),
          text,
        )
      )
    case 'boolean':
      return Object.entries(truthWords).find(([, words]) => words.test(text))?.[0]
    case 'reference':
      return text
    case 'text':
    case 'list':
      return within(Array.from(text).length) && (!pattern || wholly(pattern).test(text)) ? text : undefined
  }
}

const wantedOf = {
  enum: 'one_of',
  number: 'a_number',
  counter: 'a_number',
  boolean: 'yes_or_no',
  text: 'a_length',
  list: 'a_length',
  reference: 'an_entry',
} as const

export function badValue({ label, kind, options, min, max, pattern }: FieldDef, value: string): FubiError {
  if (pattern && !wholly(pattern).test(value.trim())) {
    const details = { why: 'a_pattern', field: label, value, pattern } as const
    return new FubiError('bad_value', `"${label}" cannot be "${value}" (it must match ${pattern}).`, details)
  }
  const bounds = [min !== null && `at least ${min}`, max !== null && `at most ${max}`].filter(Boolean).join(', ')
  const wanted =
    kind === 'enum' ? options.map(({ label }) => label).join(', ') : [kind, bounds].filter(Boolean).join(', ')
  return new FubiError('bad_value', `"${label}" cannot be "${value}" (${wanted}).`, {
    why: wantedOf[kind],
    field: label,
    value,
    choices: options.map(({ label }) => label).join('、'),
    range: bounds && `（${[min !== null && `≥ ${min}`, max !== null && `≤ ${max}`].filter(Boolean).join('，')}）`,
  })
}

export const withUnit = (amount: string | number, unit: string | undefined, language: 'zh' | 'en'): string =>
  [amount, unit].filter((part) => part !== undefined && part !== '').join(language === 'zh' ? '' : ' ')

/** A stored value in words. A reference is the caller's to name. */
export function showValue({ kind, options, unit }: FieldDef, value: string, language: 'zh' | 'en'): string {
  if (kind === 'counter') return withUnit(value, unit, language)
  if (kind === 'boolean') return { zh: ['否', '是'], en: ['no', 'yes'] }[language][Number(value === 'true')] ?? value
  return options.find((option) => option.value === value)?.label ?? value
}
