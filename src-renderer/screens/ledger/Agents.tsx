import { useTranslation } from 'react-i18next'
import { showSettings } from '../../app/navigation'
import { interfaceLanguage } from '../../i18n'
import { Button } from '../../ui/Button'
import { SkillContract } from '../skills/SkillContract'
import { useEntry } from './reading'
import { agentName } from './words'

export function Agents() {
  const { t } = useTranslation()
  const agents = useEntry('ledger.agents', { language: interfaceLanguage() })
  return (
    <>
      <div className="row">
        <p className="muted spacer">{t('ledger.about.agents')}</p>
        <Button onClick={() => showSettings(true, 'agents')}>{t('ledger.toPrompts')}</Button>
      </div>
      <div className="card lines" hidden={!agents}>
        {agents?.map(({ name, skill, version, settings, reads, writes, input, output }) => (
          <details key={name}>
            <summary className="row">
              <span className="spacer one-line">{skill?.title ?? agentName(name)}</span>
              {skill && <small className="tag">{t('ledger.skill')}</small>}
              <small className="muted">
                {t(`settings.tier.${settings.tier}`)} ·{' '}
                {version > 0 ? t('agents.version', { version }) : t('agents.shipped')}
              </small>
            </summary>
            <div className="stack opened">
              <SkillContract reads={reads} writes={writes} />
              <pre tabIndex={0}>{JSON.stringify({ name, input, output }, null, 2)}</pre>
            </div>
          </details>
        ))}
      </div>
    </>
  )
}
