import './models.css'
import { useState } from 'react'
import { capPeriods, type Caps as CapValues } from '@shared/contract/spending'
import { formatMoney } from '@shared/money'
import { currencies, type Currency } from '@shared/presets'
import { call } from '../../app/bridge'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { SelectField, TextField } from '../../ui/Field'
import { Section } from '../../ui/Section'
import { describeCost, numberOrNull } from './amounts'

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
  if (!caps || !totals) return null
  const capOf = (cap: number | null) =>
    cap === null ? t('spending.noCap') : t('spending.upTo', { cap: formatMoney(cap, caps.currency) })
  return (
    <Section
      title={t('spending.caps')}
      tools={<Button onClick={() => setEditing(true)}>{t('spending.setCaps')}</Button>}
    >
      <dl className="card caps">
        {(['day', 'month'] as const).map((period) => (
          <div key={period}>
            <dt className="muted">{t(`spending.period.${period}`)}</dt>
            <dd>
              <strong>{describeCost(totals[period]) || formatMoney(0, caps.currency)}</strong>
            </dd>
            <dd>{capOf(caps[period])}</dd>
          </div>
        ))}
        <div>
          <dt className="muted">{t('spending.period.run')}</dt>
          <dd>{capOf(caps.run)}</dd>
        </div>
      </dl>
      {editing && <CapsDialog caps={caps} onClose={() => setEditing(false)} />}
    </Section>
  )
}
