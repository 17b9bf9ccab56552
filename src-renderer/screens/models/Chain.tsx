import './models.css'
import { Plus, X } from 'lucide-react'
import type { Provider, Route } from '@shared/contract/providers'
import { destinationOf } from '@shared/presets'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button, IconButton } from '../../ui/Button'
import { Input, Select } from '../../ui/Field'

export const routeTo = ({ id, model }: Provider): Route => ({ providerId: id, model })

interface RouteProps {
  route: Route
  providers: Provider[]
  onChange: (route: Route) => void
}

/** A provider and one of its models. A typed model counts once its box is left. */
export function RouteFields({ route, providers, onChange }: RouteProps) {
  const { t } = useTranslation()
  const offered = useRead('providers.offered', { providerId: route.providerId }).data
  return (
    <div className="route">
      <Select
        fills
        label={t('settings.provider')}
        value={route.providerId}
        options={providers.map((each) => [
          each.id,
          `${each.name} · ${t(`settings.destination.${destinationOf(each)}`)}`,
        ])}
        onChange={(id) => onChange(providers.map(routeTo).find(({ providerId }) => providerId === id) ?? route)}
      />
      <Input
        key={`${route.providerId} ${route.model}`}
        aria-label={t('settings.model')}
        required
        suggestions={offered}
        defaultValue={route.model}
        onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
        onBlur={({ target: { value: model } }) => model !== route.model && onChange({ ...route, model })}
      />
    </div>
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
        <div key={rank} className="row">
          <span className="muted route-rank">{t(rank === 0 ? 'settings.first' : 'settings.fallback')}</span>
          <RouteFields
            route={route}
            providers={providers}
            onChange={(changed) => onChange(chain.with(rank, changed))}
          />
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
