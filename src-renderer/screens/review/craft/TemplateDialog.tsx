import { useState } from 'react'
import type { PaceTemplate } from '@shared/contract/pace'
import { call } from '../../../app/bridge'
import { useWork } from '../../../app/open-work'
import { useTranslation } from '../../../i18n'
import { Dialog, type FormEdits, type FormValues } from '../../../ui/Dialog'
import { TextField } from '../../../ui/Field'
import { Tick } from '../../../ui/Tick'
import { listOf, namesIn } from '../../../ui/words'
import { PaceChart } from './PaceChart'

interface Props {
  /** Without one, the template is saved as a new one, and chosen. */
  templateKey?: string
  template: PaceTemplate
  onClose: () => void
}

export function TemplateDialog({ templateKey, template, onClose }: Props) {
  const { t } = useTranslation()
  const { workId, work } = useWork()
  const [curve, setCurve] = useState(template.curve)
  const [hook, setHook] = useState(template.hook)

  async function save(value: FormValues, edit: FormEdits): Promise<void> {
    const edited: PaceTemplate = {
      name: value('name'),
      hook,
      curve,
      genres: edit('genres') === undefined ? template.genres : namesIn(value('genres')),
      opening: [value('opening0'), value('opening1'), value('opening2')],
      payoffEvery: Number(value('payoffEvery')) || null,
    }
    const { key } = await call('pace.save', { workId, key: templateKey, template: edited })
    if (!templateKey) await call('pace.choose', { workId, key })
  }

  return (
    <Dialog wide title={t('pace.template')} onClose={onClose} submit={{ label: t('app.save'), run: save }}>
      <div className="field-row">
        <TextField label={t('app.nameLabel')} name="name" required maxLength={200} defaultValue={template.name} />
        <TextField label={t('pace.genres')} name="genres" defaultValue={listOf(template.genres)} />
      </div>
      {template.opening.map((task, at) => (
        <TextField
          key={at}
          label={t('pace.task', { number: at + 1 })}
          name={`opening${at}`}
          maxLength={200}
          defaultValue={task}
        />
      ))}
      <TextField
        label={t(`pace.payoffEvery.${work.language}`)}
        name="payoffEvery"
        type="number"
        min={200}
        max={200_000}
        defaultValue={template.payoffEvery ?? ''}
        style={{ flex: '0 0 160px' }}
        beside={<Tick label={t('pace.wantsHook')} checked={hook} onChange={setHook} />}
      />
      <fieldset className="stack">
        <legend>{t('pace.curve')}</legend>
        <PaceChart tension={curve} />
        <div className="row">
          {curve.map((value, at) => (
            <input
              key={at}
              className="input"
              type="number"
              aria-label={t('pace.eighth', { number: at + 1 })}
              {...{ min: 0, max: 10, required: true, defaultValue: value }}
              onChange={({ target }) => setCurve(curve.with(at, Math.min(10, Math.max(0, target.valueAsNumber || 0))))}
            />
          ))}
        </div>
      </fieldset>
    </Dialog>
  )
}
