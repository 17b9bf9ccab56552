import './skills.css'
import { useState } from 'react'
import type { ListedAgent } from '@shared/contract/agents'
import { act } from '../../../app/actions'
import { call } from '../../../app/bridge'
import { useRead } from '../../../app/queries'
import { formatTime, interfaceLanguage, languageOptions, useTranslation } from '../../../i18n'
import { Button } from '../../../ui/Button'
import { Changes } from '../../../ui/Changes'
import { Section } from '../../../ui/Section'
import { Segments } from '../../../ui/Segments'
import { dotted } from '../../../ui/words'
import { inUsualOrder, taskTitle } from '../../models/tasks'
import { PromptForm, useEdits } from './PromptForm'
import { SkillContract } from './SkillContract'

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
          <Segments label={t('work.language')} value={language} onChange={setLanguage} options={languageOptions} />
        )}
      </div>
      <SkillContract {...agent} />
      <PromptForm agent={agent} active={active} language={language} />
      <ul className="card divided" aria-label={t('planning.history')}>
        {versions.map(({ version, note, createdAt, prompts, settings }) => (
          <li key={version} className="stack">
            <div className="row">
              <strong>{version > 0 ? t('agents.version', { version }) : t('agents.shipped')}</strong>
              <span className="muted spacer">
                {dotted(note, t(`settings.tier.${settings.tier}`), createdAt && formatTime(createdAt))}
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

/** Every agent and skill, with its prompt and settings in versions. */
export function Agents() {
  const { t } = useTranslation()
  const agents = useRead('agents.list', { language: interfaceLanguage() }).data ?? []
  const [chosen, setChosen] = useState('writer')
  const edits = useEdits()
  const markOf = ({ name, own, version }: ListedAgent) =>
    edits[name] ? t('agents.unsaved') : !own && version > 0 && t('agents.changed')
  const open = agents.find(({ name }) => name === chosen)
  return (
    <Section title={t('agents.title')} hint={t('agents.hint')}>
      <div className="two-panes agents">
        <nav className="stack" aria-label={t('agents.title')}>
          {inUsualOrder(agents).map((agent) => (
            <button
              key={agent.name}
              className="one-line"
              aria-current={agent === open}
              onClick={() => setChosen(agent.name)}
            >
              {taskTitle(agent)}
              {markOf(agent) && <span className="muted"> · {markOf(agent)}</span>}
            </button>
          ))}
        </nav>
        {open && <Agent key={open.name} agent={open} title={taskTitle(open)} />}
      </div>
    </Section>
  )
}
