import type { Provider } from '@shared/contract/providers'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useRead } from '../../app/queries'
import { interfaceLanguage, useTranslation } from '../../i18n'
import { Card } from '../../ui/Card'
import { Select } from '../../ui/Field'
import { Chain, routeTo } from './Chain'
import { inUsualOrder, taskTitle } from './tasks'

/** The agents and skills that have models of their own, and the way to give one to any other. */
export function TaskModels({ providers }: { providers: Provider[] }) {
  const { t } = useTranslation()
  const chains = useRead('providers.overrides', {}).data ?? {}
  const agents = useRead('agents.list', { language: interfaceLanguage() }).data ?? []
  const tasks = inUsualOrder(
    Object.entries(chains).map(([name, chain]) => ({
      name,
      chain,
      skill: agents.find((agent) => agent.name === name)?.skill ?? null,
    })),
  )
  const own = tasks.filter(({ chain }) => chain.length > 0)
  const others = tasks.filter(({ chain }) => chain.length === 0).map((task) => [task.name, taskTitle(task)] as const)
  const first = providers.slice(0, 1).map(routeTo)
  const { data: tiers } = useRead('providers.list', {})
  /** It starts with the models that it has now, so that choosing it sends no text anywhere new. */
  function give(agent: string): void {
    const tier = agents.find(({ name }) => name === agent)?.settings.tier
    const chain = tier && tiers?.chains[tier]
    act(() => call('providers.setAgentChain', { agent, chain: chain?.length ? chain : first }))
  }
  return (
    <details className="fold">
      <summary>{t(own.length > 0 ? 'settings.agentsSet' : 'settings.agents', { count: own.length })}</summary>
      <div className="stack">
        <p className="muted">{t('settings.agentsHint')}</p>
        {own.map((task) => (
          <Card key={task.name} title={taskTitle(task)}>
            <Chain
              chain={task.chain}
              providers={providers}
              onChange={(chain) => act(() => call('providers.setAgentChain', { agent: task.name, chain }))}
            />
          </Card>
        ))}
        <div>
          <Select
            label={t('settings.chooseTask')}
            value=""
            options={[['', t('settings.chooseTask')], ...others]}
            onChange={give}
          />
        </div>
      </div>
    </details>
  )
}
