import { useState } from 'react'
import type { Route } from '@shared/contract/providers'
import { showSettings } from '../../app/navigation'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { MenuAt, spotUnder, type MenuItem, type Spot } from '../../ui/Menu'
import { dotted } from '../../ui/words'

/** A button that lists the models that are set up, to do something with one of them this once. */
export function OtherModel({ onChoose }: { onChoose: (route: Route) => void }) {
  const { t } = useTranslation()
  const [spot, setSpot] = useState<Spot>()
  const providers = useRead('providers.list', {}).data?.providers
  const models = useRead('providers.models', {}).data
  const items = (models ?? []).map(({ providerId, model }): MenuItem => {
    const provider = providers?.find(({ id }) => id === providerId)
    return [dotted(provider?.name, model), () => onChoose({ providerId, model })]
  })
  return (
    <>
      <Button aria-haspopup="menu" onClick={({ currentTarget }) => setSpot(spotUnder(currentTarget))}>
        {t('drafting.otherModel')}
      </Button>
      {spot && (
        <MenuAt
          spot={spot}
          label={t('drafting.otherModel')}
          items={[...items, [t('drafting.moreModels'), () => showSettings(true)]]}
          onClose={() => setSpot(undefined)}
        />
      )}
    </>
  )
}
