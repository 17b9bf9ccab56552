import './skills.css'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { thinkingLevels, type AgentSettings, type AgentVersion, type ListedAgent } from '@shared/contract/agents'
import { tiers } from '@shared/contract/providers'
import { languages, type Language } from '@shared/prose/text'
import { act, useAction } from '../../app/actions'
import { call } from '../../app/bridge'
import { useRead } from '../../app/queries'
import { formatTime, interfaceLanguage, languageNames } from '../../i18n'
import { skillPhrases } from '../../i18n/skills'
import { Button } from '../../ui/Button'
import { Changes } from '../../ui/Changes'
import { SelectField, TextArea, TextField } from '../../ui/Field'
import { Segments } from '../../ui/Segments'
import { toast } from '../../ui/Toasts'
import { SkillContract } from './SkillContract'

interface PromptFormProps {
  agent: ListedAgent
  active: AgentVersion
  language: Language
}

function PromptForm({ agent: { name, input, own }, active, language }: PromptFormProps) {
  const { t } = useTranslation()
  const [prompts, setPrompts] = useState<AgentVersion['prompts']>({})
  const [settings, setSettings] = useState(active.settings)
  const [note, setNote] = useState('')
  const [busy, run] = useAction()
  const keys = Object.keys(input.properties ?? {}).map((key) => `{{${key}}}`)
  const setting = (key: keyof AgentSettings, read: (text: string) => unknown) => ({
    label: t(`agents.${key}`),
    value: settings[key] ?? '',
    onChange: ({ target }: { target: { value: string } }) =>
      setSettings({ ...settings, [key]: target.value ? read(target.value) : null }),
  })
  async function save(activate: boolean): Promise<void> {
    const { version } = await call('agents.save', { name, prompts, settings, note, activate })
    toast(t('agents.saved', { version }), { tone: 'good' })
  }
  const unchanged = busy || (Object.keys(prompts).length === 0 && settings === active.settings)
  return (
    <>
      <TextArea
        label={t('skills.field.prompt')}
        hint={keys.length > 0 ? t('agents.placeholders', { keys: keys.join(' ') }) : undefined}
        rows={13}
        value={prompts[language] ?? active.prompts[language]}
        onChange={({ target }) => setPrompts({ ...(!own && prompts), [language]: target.value })}
      />
      <div className="field-row">
        <SelectField {...setting('tier', String)} options={tiers.map((tier) => [tier, t(`settings.tier.${tier}`)])} />
        <SelectField
          {...setting('thinking', String)}
          options={[
            ['', t('agents.level.own')],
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
      <TextField
        label={t('agents.note')}
        placeholder={t('app.optional')}
        maxLength={200}
        value={note}
        onChange={({ target }) => setNote(target.value)}
      />
      <div className="row">
        <Button kind="primary" disabled={unchanged} onClick={() => run(() => save(true))}>
          {t('agents.saveAndUse')}
        </Button>
        <Button disabled={unchanged} onClick={() => run(() => save(false))}>
          {t('agents.saveOnly')}
        </Button>
      </div>
    </>
  )
}

function Agent({ agent, title }: { agent: ListedAgent; title: string }) {
  const { t } = useTranslation()
  const { name, own } = agent
  const [language, setLanguage] = useState(interfaceLanguage())
  const versions = useRead('agents.versions', { name }).data ?? []
  const active = versions.find((each) => each.active)
  if (!active) return null
  return (
    <div className="stack skill">
      <div className="row">
        <h3 className="spacer">{title}</h3>
        {!own && (
          <Segments
            label={t('work.language')}
            value={language}
            onChange={setLanguage}
            options={languages.map((each) => [each, languageNames[each]])}
          />
        )}
      </div>
      <SkillContract {...agent} />
      <PromptForm key={active.version} agent={agent} active={active} language={language} />
      <ul className="card divided" aria-label={t('outline.history')}>
        {versions.map(({ version, note, createdAt, prompts, settings }) => (
          <li key={version} className="stack">
            <div className="row">
              <strong>{version > 0 ? t('agents.version', { version }) : t('agents.shipped')}</strong>
              <span className="muted spacer">
                {[note, t(`settings.tier.${settings.tier}`), createdAt && formatTime(createdAt)]
                  .filter(Boolean)
                  .join(' · ')}
              </span>
              {version === active.version ? (
                <span className="tag">{t('agents.active')}</span>
              ) : (
                <Button onClick={() => act(() => call('agents.activate', { name, version }))}>
                  {t('agents.activate')}
                </Button>
              )}
            </div>
            {prompts[language] !== active.prompts[language] && (
              <details className="fold">
                <summary>{t('agents.difference')}</summary>
                <p className="verbatim">
                  <Changes old={active.prompts[language] ?? ''} edited={prompts[language] ?? ''} whole={false} />
                </p>
              </details>
            )}
          </li>
        ))}
      </ul>
    </div>
  )
}

/** The agents of the chapter loop come first, and skills last. */
const usualOrder = Object.keys(skillPhrases.agents.name)
const rankOf = ({ name, skill }: ListedAgent) => (skill ? usualOrder.length : usualOrder.indexOf(name))

/** Every agent and skill, with its prompt and settings in versions. */
export function Agents() {
  const { t } = useTranslation()
  const agents = useRead('agents.list', { language: interfaceLanguage() }).data ?? []
  const [chosen, setChosen] = useState('writer')
  const titleOf = ({ name, skill }: ListedAgent) => skill?.title ?? skill?.name ?? t(`agents.name.${name}`, name)
  const open = agents.find(({ name }) => name === chosen)
  return (
    <section className="stack">
      <h2>{t('agents.title')}</h2>
      <p className="muted">{t('agents.hint')}</p>
      <div className="two-panes">
        <nav className="stack" aria-label={t('agents.title')}>
          {agents
            .toSorted((a, b) => rankOf(a) - rankOf(b))
            .map((agent) => (
              <button
                key={agent.name}
                className="one-line"
                aria-current={agent === open}
                onClick={() => setChosen(agent.name)}
              >
                {titleOf(agent)}
                {!agent.own && agent.version > 0 && <span className="muted"> · {t('agents.changed')}</span>}
              </button>
            ))}
        </nav>
        {open && <Agent key={open.name} agent={open} title={titleOf(open)} />}
      </div>
    </section>
  )
}
