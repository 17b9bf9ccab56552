import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Empty } from '../../ui/Empty'
import { Section } from '../../ui/Section'
import { Caps } from './Caps'
import { AddProviderButton } from './needs-model'
import { Prices } from './Prices'

export function Costs() {
  const { t } = useTranslation()
  const providers = useRead('providers.list', {}).data?.providers
  if (!providers) return null
  if (providers.length === 0) {
    return (
      <Section title={t('settings.costs')}>
        <div className="card">
          <Empty title={t('settings.noProviders')} action={<AddProviderButton />}>
            {t('settings.costsHint')}
          </Empty>
        </div>
      </Section>
    )
  }
  return (
    <>
      <Caps />
      <Prices providers={providers} />
    </>
  )
}
