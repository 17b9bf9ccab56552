import { showSettings } from '../../app/navigation'
import { useReadOrThrow } from '../../app/queries'
import { interfaceLanguage, useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { agentName } from '../models/run-words'
import { SkillContract } from '../planning/skills/SkillContract'

export function Agents() {
  const { t } = useTranslation()
  const agents = useReadOrThrow('ledger.agents', { language: interfaceLanguage() })
  return (
    <>
      <div className="row">
        <p className="muted spacer">{t('reports.about.agents')}</p>
        <Button onClick={() => showSettings(true, 'agents')}>{t('reports.toPrompts')}</Button>
      </div>
      <div className="card lines" hidden={!agents}>
        {agents?.map(({ name, skill, version, settings, reads, writes, input, output }) => (
          <details key={name}>
            <summary className="row">
              <span className="spacer one-line">{skill?.title ?? agentName(name)}</span>
              {skill && <small className="tag">{t('reports.skill')}</small>}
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
