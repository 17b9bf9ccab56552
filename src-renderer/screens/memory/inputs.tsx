import { useState } from 'react'
import { readValue, type FieldDef } from '@shared/bible/schema'
import { invalid } from '@shared/errors'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import type { FormEdits, FormValues } from '../../ui/Dialog'
import { SelectField, TextArea, TextField } from '../../ui/Field'
import { listOf, namesIn } from '../../ui/words'
import { ChapterField } from './ChapterField'

/** Chooses the chapter from which something holds. Read it with `sinceIn`. */
export function SinceField({ label, position, hint }: { label?: string; position: number; hint?: string }) {
  const { t } = useTranslation()
  const { idAt } = useWork()
  const [chosen, setChosen] = useState(position)
  return (
    <>
      <ChapterField
        label={label ?? t('bible.since')}
        hint={hint}
        name="sinceChoice"
        start={t('bible.fromStart')}
        position={chosen}
        onChange={setChosen}
      />
      <input type="hidden" name="since" value={idAt(chosen) ?? ''} />
    </>
  )
}

/** The id of the chapter chosen in a form's `SinceField`. Null means from the start. */
export const sinceIn = (value: FormValues): string | null => value('since') || null

/** Like `sinceIn`, but undefined if the author has not touched the field. */
export const sinceEdit = (value: FormValues, edit: FormEdits) => (edit('sinceChoice') ? sinceIn(value) : undefined)

/** Every entry of the bible, and how to get from a typed name to its id and back. */
export function useEntries() {
  const { t } = useTranslation()
  const { data: entries = [] } = useRead('bible.entries', { workId: useWork().workId })
  function idOf(given: string): string {
    const name = given.trim()
    const entry = entries.find((each) => each.name === name) ?? entries.find(({ aliases }) => aliases.includes(name))
    if (entry) return entry.id
    throw invalid('worded', t('bible.nobody', { name }))
  }
  return {
    entries,
    idOf,
    idsOf: (names: string) => namesIn(names).map(idOf),
    namesOf: (ids: readonly string[]) => listOf(entries.filter(({ id }) => ids.includes(id)).map(({ name }) => name)),
  }
}

/** `of` is the field that it fills, which may take only one type of entry. */
export function EntityField({ of, ...field }: Parameters<typeof TextField>[0] & { of?: FieldDef }) {
  const { catalog } = useWork()
  const names = useEntries().entries.flatMap(({ name, type }) => (!of || catalog.admits(of, type) ? name : []))
  return <TextField maxLength={200} suggestions={names} {...field} />
}

/** The control for one field of a type, drawn from its definition. */
export function ValueField({
  field,
  name,
  value,
  required,
}: {
  field: FieldDef
  name: string
  value?: string
  required?: boolean
}) {
  const { t } = useTranslation()
  const { label, kind, options, min, max, editable } = field
  const initial = field.initial && (readValue(field, field.initial) ?? field.initial)
  const common = { name, label, required: required ?? field.required, defaultValue: value ?? initial }
  const blank = required ? [] : [['', ''] as const]
  if (!editable) return <TextField {...common} readOnly />
  switch (kind) {
    case 'number':
    case 'counter':
      return <TextField {...common} type="number" step="any" min={min ?? undefined} max={max ?? undefined} />
    case 'enum':
      return (
        <SelectField
          {...common}
          options={[...blank, ...options.map((option) => [option.value, option.label] as const)]}
        />
      )
    case 'boolean':
      return <SelectField {...common} options={[...blank, ['true', t('bible.yes')], ['false', t('bible.no')]]} />
    case 'reference':
      return <EntityField of={field} {...common} />
    case 'list':
    case 'text':
      return required && kind === 'text' ? (
        <TextArea {...common} rows={2} maxLength={max ?? undefined} />
      ) : (
        <TextField {...common} maxLength={max ?? undefined} />
      )
  }
}

/** The controls for all shown fields of a relation's or an event's type, and how to read them. */
export function useTypedValues(type: string, values: Record<string, string> = {}) {
  const { catalog } = useWork()
  const { idOf, namesOf } = useEntries()
  const fields = catalog.fieldsOf(type).filter(({ shown }) => shown)
  const initial = ({ key, kind }: FieldDef) =>
    kind === 'reference' && values[key] ? namesOf([values[key]]) : values[key]
  return {
    controls: fields.map((field) => (
      <ValueField key={field.key} field={field} name={`field:${field.key}`} value={initial(field)} />
    )),
    read(edit: FormEdits): Record<string, string> {
      const kept = Object.entries(values).filter(([key]) => catalog.field(type, key))
      const typed = fields.flatMap((field): [string, string][] => {
        const { key, kind } = field
        const text = edit(`field:${key}`) ?? (key in values ? undefined : field.initial)
        return text === undefined ? [] : [[key, text && kind === 'reference' ? idOf(text) : text]]
      })
      return Object.fromEntries([...kept, ...typed])
    },
  }
}
