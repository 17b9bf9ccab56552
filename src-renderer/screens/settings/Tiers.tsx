import { Plus, X } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { tiers, type Provider, type Route, type Tier } from '@shared/contract/providers'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useRead } from '../../app/queries'
import { Button, IconButton } from '../../ui/Button'
import { Card } from '../../ui/Card'

const routeTo = ({ id, model }: Provider): Route => ({ providerId: id, model })

function Chain({ tier, chain, providers }: { tier: Tier; chain: Route[]; providers: Provider[] }) {
  const { t } = useTranslation()
  const save = (routes: Route[]) => act(() => call('providers.setChain', { tier, chain: routes }))
  const spare = providers.find(({ id }) => !chain.some(({ providerId }) => providerId === id)) ?? providers[0]

  return (
    <Card title={t(`settings.tier.${tier}`)} status={t(`settings.tierHint.${tier}`)}>
      {chain.map((route, rank) => (
        <div key={`${rank} ${route.providerId} ${route.model}`} className="route">
          <span className="muted">{t(rank === 0 ? 'settings.first' : 'settings.fallback')}</span>
          <select
            className="input"
            aria-label={t('settings.provider')}
            value={route.providerId}
            onChange={({ target }) =>
              save(chain.toSpliced(rank, 1, ...providers.filter(({ id }) => id === target.value).map(routeTo)))
            }
          >
            {providers.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
          <input
            className="input"
            aria-label={t('settings.model')}
            defaultValue={route.model}
            onBlur={({ target: { value: model } }) =>
              model !== route.model && save(chain.with(rank, { ...route, model }))
            }
          />
          <IconButton icon={X} label={t('settings.remove')} onClick={() => save(chain.toSpliced(rank, 1))} />
        </div>
      ))}
      {spare && (
        <div>
          <Button kind="quiet" icon={Plus} onClick={() => save([...chain, routeTo(spare)])}>
            {t(chain.length > 0 ? 'settings.addFallback' : 'settings.chooseModel')}
          </Button>
        </div>
      )}
    </Card>
  )
}

export function Tiers() {
  const { t } = useTranslation()
  const { data } = useRead('providers.list', {})
  if (!data?.providers.length) return null
  return (
    <section className="stack">
      <h2>{t('settings.tiers')}</h2>
      <p className="muted">{t('settings.tiersHint')}</p>
      {tiers.map((tier) => (
        <Chain key={tier} tier={tier} chain={data.chains[tier]} providers={data.providers} />
      ))}
    </section>
  )
}
