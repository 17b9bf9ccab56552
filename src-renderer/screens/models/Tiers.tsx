import { useTranslation } from 'react-i18next'
import { routedAgents, tiers } from '@shared/contract/providers'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useRead } from '../../app/queries'
import { Card } from '../../ui/Card'
import { Section } from '../../ui/Section'
import { Chain } from './Chain'

export function Tiers() {
  const { t } = useTranslation()
  const { data } = useRead('providers.list', {})
  const ofAgents = useRead('providers.overrides', {}).data ?? {}
  if (!data?.providers.length) return null
  const count = Object.values(ofAgents).filter((chain) => chain.length > 0).length
  return (
    <Section title={t('settings.tiers')} hint={t('settings.tiersHint')}>
      {tiers.map((tier) => (
        <Card key={tier} title={t(`settings.tier.${tier}`)} status={t(`settings.tierHint.${tier}`)}>
          <Chain
            chain={data.chains[tier]}
            providers={data.providers}
            onChange={(chain) => act(() => call('providers.setChain', { tier, chain }))}
          />
        </Card>
      ))}
      <details className="fold">
        <summary>{t(count > 0 ? 'settings.agentsSet' : 'settings.agents', { count })}</summary>
        <div className="stack">
          <p className="muted">{t('settings.agentsHint')}</p>
          {routedAgents.map((agent) => (
            <Card key={agent} title={agent === 'writer' ? t('spending.agent.writer') : t(`review.by.${agent}`)}>
              <Chain
                chain={ofAgents[agent] ?? []}
                providers={data.providers}
                onChange={(chain) => act(() => call('providers.setAgentChain', { agent, chain }))}
              />
            </Card>
          ))}
        </div>
      </details>
    </Section>
  )
}
