import { useState } from 'react'
import type { KeyInput, Provider } from '@shared/contract/providers'
import { toFailure } from '@shared/errors'
import {
  currencies,
  destinationOf,
  presetAt,
  presetIds,
  presetOf,
  presets,
  protocols,
  usualCallsAtOnce,
  type Currency,
  type PresetId,
  type Protocol,
} from '@shared/presets'
import { call } from '../../app/bridge'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { SelectField, TextField } from '../../ui/Field'
import { ModelField } from './ModelField'

type Server = Pick<Provider, 'preset' | 'name' | 'protocol' | 'url' | 'currency'>

function serverOf(preset: PresetId | null): Server {
  const { name = '', protocol = 'openai', url = '', currency = 'USD' } = presetOf({ preset }) ?? {}
  return { preset, name, protocol, url, currency }
}

type KeySource = KeyInput['source']
const keySources = ['keychain', 'session', 'env', 'none'] as const

export function ProviderDialog({ provider, onClose }: { provider?: Provider; onClose: () => void }) {
  const { t } = useTranslation()
  const [source, setSource] = useState<KeySource>(provider?.keySource ?? 'keychain')
  const [server, setServer] = useState<Server>(provider ?? serverOf(null))
  const offered = useRead(
    'providers.offered',
    { providerId: provider?.id ?? 'none' },
    { enabled: Boolean(provider) },
  ).data

  const { preset, name, protocol, url, currency } = server
  const keepsKey = provider?.keySource === source
  const change = (fields: Partial<Server>) => setServer({ ...server, ...fields })

  function choosePreset(id: PresetId | null): void {
    setServer(serverOf(id))
    if (presetOf({ preset: id })?.destination === 'machine') setSource('none')
    else if (source === 'none') setSource('keychain')
  }

  function keyOf(value: FormValues): KeyInput | undefined {
    if (source === 'env') return { source, variable: value('variable').trim() }
    if (source !== 'none' && value('secret').trim()) return { source, secret: value('secret') }
    return keepsKey ? undefined : { source: 'none' }
  }

  const wayThere = (value: FormValues) => ({
    proxy: value('proxy').trim() || null,
    workspace: protocol === 'anthropic' ? value('workspace').trim() || null : null,
  })

  const discover = (value: FormValues) =>
    call('providers.discover', { protocol, url, key: keyOf(value), ...wayThere(value) })

  async function run(value: FormValues): Promise<void> {
    const fields = {
      ...{ name: name.trim() || new URL(url).host, protocol, url, currency, preset: preset ?? presetAt(url) },
      ...{ model: value('model'), key: keyOf(value), ...wayThere(value), callsAtOnce: Number(value('callsAtOnce')) },
    }
    try {
      if (provider) await call('providers.update', { ...fields, providerId: provider.id })
      else await call('providers.add', fields)
    } catch (error) {
      if (toFailure(error).code === 'keychain_unavailable') setSource('session')
      throw error
    }
  }

  return (
    <Dialog
      title={provider ? t('settings.edit', { name: provider.name }) : t('settings.add')}
      onClose={onClose}
      submit={{ label: t('app.save'), run }}
    >
      <div className="field-row">
        <SelectField
          label={t('settings.preset')}
          value={preset ?? ''}
          options={[
            ['', t('settings.noPreset')],
            ...presetIds.map(
              (id) => [id, `${presets[id].name} · ${t(`settings.destination.${presets[id].destination}`)}`] as const,
            ),
          ]}
          onChange={({ target }) => choosePreset(presetIds.find((id) => id === target.value) ?? null)}
        />
        <TextField
          label={t('app.nameLabel')}
          value={name}
          onChange={({ target }) => change({ name: target.value })}
          placeholder={t('app.optional')}
          maxLength={200}
        />
      </div>
      <TextField
        type="url"
        label={t('settings.url')}
        hint={url ? t(`settings.goesTo.${destinationOf(server)}`) : t('settings.urlHint')}
        value={url}
        onChange={({ target }) => change({ url: target.value })}
        required
      />
      <div className="field-row">
        {source === 'env' && (
          <TextField
            name="variable"
            label={t('settings.variable')}
            defaultValue={provider?.keyVariable ?? ''}
            required
          />
        )}
        {(source === 'keychain' || source === 'session') && (
          <TextField
            name="secret"
            type="password"
            label={t('settings.key')}
            hint={t(keepsKey ? 'settings.keyKept' : 'settings.keyHint')}
          />
        )}
        <SelectField
          label={t('settings.keySource')}
          value={source}
          options={keySources.map((each) => [each, t(`settings.keyIn.${each}`)])}
          onChange={({ target }) => setSource(target.value as KeySource)}
        />
      </div>
      {protocol === 'anthropic' && (
        <TextField
          name="workspace"
          label={t('settings.workspace')}
          hint={t('settings.workspaceHint')}
          placeholder="wrkspc_…"
          defaultValue={provider?.workspace ?? ''}
        />
      )}

      <ModelField
        key={preset}
        initial={provider?.model}
        offered={offered}
        discover={!provider && url ? discover : undefined}
      />
      <details className="fold">
        <summary>{t('settings.more')}</summary>
        <div className="stack">
          <div className="field-row">
            <SelectField
              label={t('settings.protocol')}
              value={protocol}
              options={protocols.map((each) => [each, presets[each].name])}
              onChange={({ target }) => change({ protocol: target.value as Protocol })}
            />
            <SelectField
              label={t('settings.currency')}
              value={currency}
              options={currencies.map((each) => [each, t(`settings.currencies.${each}`)])}
              onChange={({ target }) => change({ currency: target.value as Currency })}
            />
            <TextField
              key={preset}
              name="callsAtOnce"
              type="number"
              min={1}
              max={32}
              required
              label={t('settings.callsAtOnce')}
              defaultValue={provider?.callsAtOnce ?? usualCallsAtOnce(preset)}
            />
          </div>
          <TextField
            name="proxy"
            label={t('settings.proxy')}
            hint={t('settings.proxyHint')}
            placeholder="http://127.0.0.1:7890"
            defaultValue={provider?.proxy ?? ''}
          />
        </div>
      </details>
    </Dialog>
  )
}
