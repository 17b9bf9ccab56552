import { useState } from 'react'
import type { ModelInUse, Provider } from '@shared/contract/providers'
import { invalid } from '@shared/errors'
import { currencySigns } from '@shared/money'
import { call } from '../../app/bridge'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { TextField } from '../../ui/Field'
import { Section } from '../../ui/Section'
import { numberOrNull } from './amounts'

const rates = ['input', 'output', 'cacheRead', 'cacheWrite'] as const

function TermsDialog({ entry, provider, onClose }: { entry: ModelInUse; provider: Provider; onClose: () => void }) {
  const { t } = useTranslation()
  const { providerId, model, own, listed } = entry

  async function run(value: FormValues): Promise<void> {
    const typed = rates.map((rate) => numberOrNull(value(rate)))
    const [input = null, output = null, cacheRead = null, cacheWrite = null] = rates.map(
      (rate, at) => typed[at] ?? listed.price?.[rate],
    )
    const given = typed.some((rate) => rate !== null)
    const price = given && input !== null && output !== null ? { input, output, cacheRead, cacheWrite } : null
    if (given && !price) throw invalid('worded', t('prices.needsBoth'))
    await call('providers.setModel', { providerId, model, price, window: numberOrNull(value('window')) })
  }

  return (
    <Dialog title={`${provider.name} · ${model}`} onClose={onClose} submit={{ label: t('app.save'), run }}>
      <p className="muted">{t('prices.dialogHint', { sign: currencySigns[provider.currency] })}</p>
      <div className="field-row">
        {rates.map((rate) => (
          <TextField
            key={rate}
            name={rate}
            type="number"
            min={0}
            step="any"
            label={t(`prices.${rate}`)}
            defaultValue={own.price?.[rate] ?? ''}
            placeholder={String(listed.price?.[rate] ?? '')}
          />
        ))}
      </div>
      <TextField
        name="window"
        type="number"
        min={256}
        label={t('prices.window')}
        hint={t('prices.windowHint')}
        defaultValue={own.window ?? ''}
        placeholder={String(listed.window ?? '')}
      />
    </Dialog>
  )
}

function PriceRow({ entry, provider }: { entry: ModelInUse; provider: Provider }) {
  const { t } = useTranslation()
  const [editing, setEditing] = useState(false)
  const price = entry.own.price ?? entry.listed.price
  const cell = (rate: number | undefined) => (
    <td>{rate === undefined ? t('prices.unknown') : currencySigns[provider.currency] + String(rate)}</td>
  )
  return (
    <tr>
      <th scope="row">
        {entry.model} <span className="muted">{provider.name}</span>{' '}
        {entry.own.price && <small className="tag">{t('prices.yours')}</small>}
      </th>
      {cell(price?.input)}
      {cell(price?.cacheRead ?? price?.input)}
      {cell(price?.output)}
      <td>{(entry.own.window ?? entry.listed.window)?.toLocaleString() ?? t('prices.unknown')}</td>
      <td>
        <Button onClick={() => setEditing(true)}>{t(price ? 'app.edit' : 'prices.set')}</Button>
        {editing && <TermsDialog entry={entry} provider={provider} onClose={() => setEditing(false)} />}
      </td>
    </tr>
  )
}

export function Prices({ providers }: { providers: Provider[] }) {
  const { t } = useTranslation()
  const models = useRead('providers.models', {}).data
  if (!models?.length) return null
  return (
    <Section title={t('prices.title')} hint={t('prices.hint')}>
      <div className="card">
        <table className="figures">
          <thead>
            <tr>
              <th>{t('settings.model')}</th>
              {(['input', 'cacheRead', 'output', 'window'] as const).map((column) => (
                <td key={column}>{t(`prices.${column}`)}</td>
              ))}
              <td />
            </tr>
          </thead>
          <tbody>
            {providers.flatMap((provider) =>
              models
                .filter(({ providerId }) => providerId === provider.id)
                .map((entry) => <PriceRow key={`${provider.id} ${entry.model}`} entry={entry} provider={provider} />),
            )}
          </tbody>
        </table>
      </div>
    </Section>
  )
}
