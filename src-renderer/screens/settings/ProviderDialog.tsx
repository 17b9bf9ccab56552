import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { KeyInput, Provider } from '@shared/contract/providers'
import { toFailure } from '@shared/errors'
import { call } from '../../app/bridge'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { SelectField, TextField } from '../../ui/Field'

type KeySource = KeyInput['source']
const keySources = ['keychain', 'session', 'env', 'none'] as const

export function ProviderDialog({ provider, onClose }: { provider?: Provider; onClose: () => void }) {
  const { t } = useTranslation()
  const [source, setSource] = useState<KeySource>(provider?.keySource ?? 'keychain')
  const keepsKey = provider?.keySource === source

  function keyOf(value: FormValues): KeyInput | undefined {
    if (source === 'env') return { source, variable: value('variable').trim() }
    if (source !== 'none' && value('secret').trim()) return { source, secret: value('secret') }
    return keepsKey ? undefined : { source: 'none' }
  }

  async function run(value: FormValues): Promise<void> {
    const fields = { name: value('name'), url: value('url'), model: value('model'), key: keyOf(value) }
    try {
      if (provider) await call('providers.update', { ...fields, providerId: provider.id })
      else await call('providers.add', { ...fields, protocol: 'openai' })
    } catch (error) {
      if (toFailure(error).code === 'keychain_unavailable') setSource('session')
      throw error
    }
  }

  return (
    <Dialog
      title={t(provider ? 'settings.edit' : 'settings.add')}
      onClose={onClose}
      submit={{ label: t('app.save'), run }}
    >
      <TextField name="name" label={t('settings.name')} defaultValue={provider?.name} required maxLength={200} />
      <TextField
        name="url"
        type="url"
        label={t('settings.url')}
        hint={t('settings.urlHint')}
        defaultValue={provider?.url}
        required
      />
      <TextField
        name="model"
        label={t('settings.model')}
        hint={t('settings.modelHint')}
        defaultValue={provider?.model}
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
    </Dialog>
  )
}
