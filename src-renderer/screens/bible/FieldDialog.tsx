import { useState } from 'react'
import { fieldDef, fieldFlags, fieldKinds, type FieldDef } from '@shared/bible/schema'
import { invalid } from '@shared/errors'
import { useWork } from '../../app/open-work'
import { useTranslation } from '../../i18n'
import { Dialog, type FormEdits, type FormValues } from '../../ui/Dialog'
import { SelectField, TextField } from '../../ui/Field'
import { Tick } from '../../ui/Tick'
import { listOf, namesIn } from '../../ui/words'

const traits = ['required', 'settled', 'plan'] as const

export function FieldDialog({
  field,
  save,
  onClose,
}: {
  field?: FieldDef
  save: (field: FieldDef) => Promise<unknown>
  onClose: () => void
}) {
  const { t } = useTranslation()
  const { catalog } = useWork()
  const [kind, setKind] = useState(field?.kind ?? 'text')
  function readRate(rate: string) {
    const [unit = '', worth] = rate.split(/[=＝]/).map((part) => part.trim())
    if (unit && Number(worth) > 0) return { unit, worth: Number(worth) }
    throw invalid('worded', t('counters.badRate', { rate }))
  }
  function run(value: FormValues, edit: FormEdits) {
    const label = value('label').trim()
    const bound = (name: string) => (value(name) ? Number(value(name)) : null)
    const retyped = edit('options') !== undefined || kind !== field?.kind
    const options = namesIn(value('options')).map(
      (each) => field?.options.find((option) => option.label === each) ?? { value: each, label: each },
    )
    const marks = Object.fromEntries([...fieldFlags, ...traits].map((flag) => [flag, value(flag) !== '']))
    return save({
      ...fieldDef.parse({ key: field?.key ?? label, label }),
      ...marks,
      kind,
      options: retyped ? options : field.options,
      min: bound('min'),
      max: bound('max'),
      ...Object.fromEntries(
        (['pattern', 'refersTo', 'initial'] as const).flatMap((key) => (value(key) ? [[key, value(key)]] : [])),
      ),
      ...(kind === 'counter' && { unit: value('unit'), rates: namesIn(value('rates')).map(readRate) }),
    })
  }
  const tick = (flag: (typeof fieldFlags)[number] | (typeof traits)[number], usual: boolean) => (
    <Tick key={flag} name={flag} label={t(`types.flag.${flag}`)} defaultChecked={field?.[flag] ?? usual} />
  )
  return (
    <Dialog title={field?.label ?? t('types.addField')} onClose={onClose} submit={{ label: t('app.save'), run }}>
      <div className="field-row">
        <TextField
          name="label"
          label={t('bible.name')}
          defaultValue={field?.label}
          required
          pattern=".*\S.*"
          maxLength={200}
        />
        <SelectField
          label={t('types.kind')}
          value={kind}
          options={fieldKinds.map((each) => [each, t(`types.kinds.${each}`)])}
          onChange={({ target }) => setKind(target.value as FieldDef['kind'])}
        />
      </div>
      {kind === 'enum' && (
        <TextField
          name="options"
          label={t('types.options')}
          hint={t('types.optionsHint')}
          defaultValue={listOf(field?.options.map(({ label }) => label) ?? [])}
          required
        />
      )}
      {kind === 'counter' && (
        <>
          <TextField
            name="unit"
            label={t('counters.unit')}
            placeholder={t('app.optional')}
            defaultValue={field?.unit}
            maxLength={200}
          />
          <TextField
            name="rates"
            label={t('counters.rates')}
            hint={t('counters.ratesHint')}
            defaultValue={listOf(field?.rates?.map(({ unit, worth }) => `${unit}=${worth}`) ?? [])}
          />
        </>
      )}
      {(kind === 'number' || kind === 'text' || kind === 'list') && (
        <div className="field-row">
          {(['min', 'max'] as const).map((end) => (
            <TextField
              key={end}
              name={end}
              type="number"
              step="any"
              label={t(`types.${end}.${kind === 'number' ? 'number' : 'length'}`)}
              placeholder={t('app.optional')}
              defaultValue={field?.[end] ?? ''}
            />
          ))}
        </div>
      )}
      {kind === 'reference' && (
        <SelectField
          name="refersTo"
          label={t('types.refersTo')}
          defaultValue={field?.refersTo}
          options={[
            ['', t('types.anyType')],
            ...catalog.under('entity').map(({ key, label }) => [key, label] as const),
          ]}
        />
      )}
      <div className="field-row">
        {kind !== 'counter' && (
          <TextField
            name="initial"
            label={t('types.initial')}
            placeholder={t('app.optional')}
            defaultValue={field?.initial}
            maxLength={200}
          />
        )}
        {(kind === 'text' || kind === 'list') && (
          <TextField
            name="pattern"
            label={t('types.pattern')}
            hint={t('types.patternHint')}
            placeholder={t('app.optional')}
            defaultValue={field?.pattern}
            maxLength={200}
          />
        )}
      </div>
      <div className="field-row wrap">{fieldFlags.map((flag) => tick(flag, true))}</div>
      <div className="stack">{traits.map((flag) => tick(flag, false))}</div>
    </Dialog>
  )
}
