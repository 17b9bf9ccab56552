import { create } from 'zustand'
import type { AgentSettings, AgentVersion, ListedAgent } from '@shared/contract/agents'
import { thinkingLevels, tiers } from '@shared/contract/providers'
import type { Language } from '@shared/prose/text'
import { useAction } from '../../../app/actions'
import { call } from '../../../app/bridge'
import { useRead } from '../../../app/queries'
import { useTranslation } from '../../../i18n'
import { Button } from '../../../ui/Button'
import { Input, SelectField, TextArea, TextField } from '../../../ui/Field'
import { toast } from '../../../ui/Toasts'

type Edit = Pick<AgentVersion, 'prompts' | 'settings' | 'note'>

/** What is typed for each agent stays until it is saved or given up, wherever the author goes meanwhile. */
export const useEdits = create<Partial<Record<string, Edit>>>(() => ({}))

interface Props {
  agent: ListedAgent
  active: AgentVersion
  language: Language
}

export function PromptForm({ agent: { name, input, own }, active, language }: Props) {
  const { t } = useTranslation()
  const edited = useEdits((edits) => edits[name])
  const edit: Edit = edited ?? { prompts: {}, settings: active.settings, note: '' }
  const { prompts, settings, note } = edit
  const change = (values: Partial<Edit>) => useEdits.setState({ [name]: { ...edit, ...values } })
  const forget = () => useEdits.setState({ [name]: undefined })
  const [busy, run] = useAction()
  const ofTier = useRead('providers.thinking', {}).data?.[settings.tier]
  const keys = Object.keys(input.properties ?? {}).map((key) => `{{${key}}}`)
  const setting = (key: keyof AgentSettings, read: (text: string) => unknown) => ({
    label: t(`agents.${key}`),
    value: settings[key] ?? '',
    onChange: ({ target }: { target: { value: string } }) =>
      change({ settings: { ...settings, [key]: target.value ? read(target.value) : null } }),
  })
  async function save(activate: boolean): Promise<void> {
    const { version } = await call('agents.save', { name, ...edit, activate })
    forget()
    toast(t('agents.saved', { version }), { tone: 'good' })
  }
  return (
    <>
      <TextArea
        label={t('skills.field.prompt')}
        hint={keys.length > 0 ? t('agents.placeholders', { keys: keys.join(' ') }) : undefined}
        value={prompts[language] ?? active.prompts[language]}
        onChange={({ target }) => change({ prompts: { ...(!own && prompts), [language]: target.value } })}
      />
      <div className="field-row">
        <SelectField {...setting('tier', String)} options={tiers.map((tier) => [tier, t(`settings.tier.${tier}`)])} />
        <SelectField
          {...setting('thinking', String)}
          options={[
            ['', t('agents.asTier', { level: ofTier && t(`agents.level.${ofTier}`) })],
            ...thinkingLevels.map((level) => [level, t(`agents.level.${level}`)] as const),
          ]}
        />
        <TextField
          {...setting('timeoutSeconds', Number)}
          type="number"
          min={1}
          max={3600}
          placeholder={t('agents.noLimit')}
        />
        <TextField {...setting('budget', Number)} type="number" min={500} placeholder={t('agents.noLimit')} />
      </div>
      {edited && (
        <fieldset className="row unsaved-prompt" disabled={busy}>
          <Input
            aria-label={t('agents.note')}
            placeholder={t('agents.note')}
            maxLength={200}
            value={note}
            onChange={({ target }) => change({ note: target.value })}
          />
          <Button kind="quiet" onClick={forget}>
            {t('app.cancel')}
          </Button>
          <Button onClick={() => run(() => save(false))}>{t('agents.saveOnly')}</Button>
          <Button kind="primary" onClick={() => run(() => save(true))}>
            {t('agents.saveAndUse')}
          </Button>
        </fieldset>
      )}
    </>
  )
}
