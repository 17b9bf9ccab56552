import { builtInTypes } from '@shared/bible/built-in-types'
import type { Catalog } from '@shared/bible/schema'
import type { Language } from '@shared/prose/text'

/** The fields that the author has added and that a model may fill, as a line for each type that has any. */
export function customFieldsOf(catalog: Catalog, language: Language): string[] {
  const [colon, list] = language === 'zh' ? ['：', '；'] : [': ', '; ']
  const builtIn = new Set(builtInTypes(language).flatMap(({ fields }) => fields.map(({ key }) => key)))
  return catalog.types.flatMap(({ key, label }) => {
    const own = catalog.isA(key, 'entity') ? catalog.fieldsOf(key).filter((field) => !builtIn.has(field.key)) : []
    const open = own.filter(({ sent, editable, plan }) => sent && editable && !plan)
    const names = open.map(({ label, options }) =>
      options.length > 0 ? `${label} (${options.map((option) => option.label).join('/')})` : label,
    )
    return names.length > 0 ? label + colon + names.join(list) : []
  })
}
