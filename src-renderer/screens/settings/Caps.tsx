import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { capPeriods, type Caps as CapValues } from '@shared/contract/spending'
import { formatMoney } from '@shared/money'
import { currencies, type Currency } from '@shared/presets'
import { call } from '../../app/bridge'
import { useRead } from '../../app/queries'
import { Button } from '../../ui/Button'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { SelectField, TextField } from '../../ui/Field'
import { describeCost, numberOrNull } from './amounts'
import { useHasModel } from './needs-model'

function CapsDialog({ caps, onClose }: { caps: CapValues; onClose: () => void }) {
  const { t } = useTranslation()
  const billedIn = useRead('providers.list', {}).data?.providers[0]?.currency
  const run = (value: FormValues) =>
    call('spending.setCaps', {
      ...Object.fromEntries(capPeriods.map((period) => [period, numberOrNull(value(period))])),
      currency: value('currency') as Currency,
      yuanPerDollar: Number(value('rate')),
    })
  return (
    <Dialog title={t('spending.setCaps')} onClose={onClose} submit={{ label: t('app.save'), run }}>
      <p className="muted">{t('spending.capsHint')}</p>
      <div className="field-row">
        {capPeriods.map((period) => (
          <TextField
            key={period}
            name={period}
            type="number"
            min={0}
            step="any"
            label={t(`spending.cap.${period}`)}
            defaultValue={caps[period] ?? ''}
            placeholder={t('spending.noCap')}
          />
        ))}
      </div>
      <div className="field-row">
        <SelectField
          name="currency"
          label={t('settings.currency')}
          defaultValue={capPeriods.some((period) => caps[period] !== null) ? caps.currency : billedIn}
          options={currencies.map((each) => [each, t(`settings.currencies.${each}`)])}
        />
        <TextField
          name="rate"
          type="number"
          min={1}
          max={100}
          step="any"
          required
          label={t('spending.rate')}
          hint={t('spending.rateHint')}
          defaultValue={caps.yuanPerDollar}
        />
      </div>
    </Dialog>
  )
}

export function Caps() {
  const { t } = useTranslation()
  const caps = useRead('spending.caps', {}).data
  const totals = useRead('spending.totals', {}).data
  const [editing, setEditing] = useState(false)
  const hasProvider = useHasModel()
  if (!caps || !totals || !hasProvider) return null
  return (
    <section className="stack">
      <div className="row">
        <h2>{t('spending.title')}</h2>
        <span className="spacer" />
        <Button onClick={() => setEditing(true)}>{t('spending.setCaps')}</Button>
      </div>
      <dl className="card caps">
        {capPeriods.map((period) => (
          <div key={period}>
            <dt className="muted">{t(`spending.period.${period}`)}</dt>
            <dd>
              {period !== 'run' && `${describeCost(totals[period]) || formatMoney(0, caps.currency)} / `}
              {caps[period] === null ? t('spending.noCap') : formatMoney(caps[period], caps.currency)}
            </dd>
          </div>
        ))}
      </dl>
      {editing && <CapsDialog caps={caps} onClose={() => setEditing(false)} />}
    </section>
  )
}
