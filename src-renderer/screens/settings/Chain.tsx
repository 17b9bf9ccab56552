import { Plus, X } from 'lucide-react'
import { useId } from 'react'
import { useTranslation } from 'react-i18next'
import type { Provider, Route } from '@shared/contract/providers'
import { destinationOf } from '@shared/presets'
import { useRead } from '../../app/queries'
import { Button, IconButton } from '../../ui/Button'

const routeTo = ({ id, model }: Provider): Route => ({ providerId: id, model })

export function Suggestions({ id, values = [] }: { id: string; values?: string[] }) {
  return (
    <datalist id={id}>
      {values.map((value) => (
        <option key={value} value={value} />
      ))}
    </datalist>
  )
}

function ModelInput({ route, onChange }: { route: Route; onChange: (route: Route) => void }) {
  const { t } = useTranslation()
  const listId = useId()
  const offered = useRead('providers.offered', { providerId: route.providerId }).data
  return (
    <>
      <input
        className="input"
        aria-label={t('settings.model')}
        list={listId}
        defaultValue={route.model}
        onBlur={({ target: { value: model } }) => model !== route.model && onChange({ ...route, model })}
      />
      <Suggestions id={listId} values={offered} />
    </>
  )
}

interface ChainProps {
  chain: Route[]
  providers: Provider[]
  onChange: (chain: Route[]) => void
}

/** A first model and its fallbacks. */
export function Chain({ chain, providers, onChange }: ChainProps) {
  const { t } = useTranslation()
  const spare = providers.find(({ id }) => !chain.some(({ providerId }) => providerId === id)) ?? providers[0]
  return (
    <>
      {chain.map((route, rank) => (
        <div key={`${rank} ${route.providerId} ${route.model}`} className="route">
          <span className="muted">{t(rank === 0 ? 'settings.first' : 'settings.fallback')}</span>
          <select
            className="input"
            aria-label={t('settings.provider')}
            value={route.providerId}
            onChange={({ target }) =>
              onChange(chain.toSpliced(rank, 1, ...providers.filter(({ id }) => id === target.value).map(routeTo)))
            }
          >
            {providers.map((provider) => (
              <option key={provider.id} value={provider.id}>
                {provider.name} · {t(`settings.destination.${destinationOf(provider)}`)}
              </option>
            ))}
          </select>
          <ModelInput route={route} onChange={(changed) => onChange(chain.with(rank, changed))} />
          <IconButton icon={X} label={t('settings.remove')} onClick={() => onChange(chain.toSpliced(rank, 1))} />
        </div>
      ))}
      {spare && (
        <div>
          <Button kind="quiet" icon={Plus} onClick={() => onChange([...chain, routeTo(spare)])}>
            {t(chain.length > 0 ? 'settings.addFallback' : 'settings.chooseModel')}
          </Button>
        </div>
      )}
    </>
  )
}
