import { thinkingLevels, tiers } from '@shared/contract/providers'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Card } from '../../ui/Card'
import { Select } from '../../ui/Field'
import { Section } from '../../ui/Section'
import { Chain } from './Chain'
import { TaskModels } from './TaskModels'

export function Tiers() {
  const { t } = useTranslation()
  const { data } = useRead('providers.list', {})
  const levels = useRead('providers.thinking', {}).data
  if (!data?.providers.length || !levels) return null
  return (
    <Section title={t('settings.tiers')} hint={t('settings.tiersHint')}>
      {tiers.map((tier) => (
        <Card key={tier} title={t(`settings.tier.${tier}`)} status={t(`settings.tierHint.${tier}`)}>
          <Chain
            chain={data.chains[tier]}
            providers={data.providers}
            onChange={(chain) => act(() => call('providers.setChain', { tier, chain }))}
          />
          <div className="row">
            <span className="muted route-rank">{t('agents.thinking')}</span>
            <Select
              label={t('agents.thinking')}
              value={levels[tier]}
              options={thinkingLevels.map((level) => [level, t(`agents.level.${level}`)])}
              onChange={(thinking) => act(() => call('providers.setThinking', { tier, thinking }))}
            />
            <small className="muted">{t(`settings.thinkingHint.${levels[tier]}`)}</small>
          </div>
        </Card>
      ))}
      <TaskModels providers={data.providers} />
    </Section>
  )
}
