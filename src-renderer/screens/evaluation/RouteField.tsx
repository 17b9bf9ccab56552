import { useId } from 'react'
import { useTranslation } from 'react-i18next'
import type { Provider, Route } from '@shared/contract/providers'
import { useRead } from '../../app/queries'
import { SelectField, TextField } from '../../ui/Field'
import { Suggestions } from '../settings/Chain'

export const routesOf = (providers: readonly Provider[]): Route[] =>
  providers.map(({ id, model }) => ({ providerId: id, model }))

export function RouteField({
  route,
  providers,
  onChange,
}: {
  route: Route
  providers: Provider[]
  onChange: (route: Route) => void
}) {
  const { t } = useTranslation()
  const listId = useId()
  const offered = useRead('providers.offered', { providerId: route.providerId }).data
  return (
    <div className="field-row">
      <SelectField
        label={t('settings.provider')}
        value={route.providerId}
        options={providers.map(({ id, name }) => [id, name])}
        onChange={({ target }) =>
          onChange(routesOf(providers).find(({ providerId }) => providerId === target.value) ?? route)
        }
      />
      <TextField
        label={t('settings.model')}
        list={listId}
        required
        value={route.model}
        onChange={({ target }) => onChange({ ...route, model: target.value })}
      />
      <Suggestions id={listId} values={offered} />
    </div>
  )
}
