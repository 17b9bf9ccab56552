import i18next from 'i18next'
import { create } from 'zustand'
import { lazily } from '../../app/lazily'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { toast } from '../../ui/Toasts'

const ProviderDialog = lazily<'ProviderDialog', { onClose: () => void }>(
  () => import('./ProviderDialog'),
  'ProviderDialog',
)

const useAdding = create(() => false)
const addProvider = () => useAdding.setState(true, true)

/** Undefined until the providers have been read. */
export function useHasModel(): boolean | undefined {
  const providers = useRead('providers.list', {}).data?.providers
  return providers && providers.length > 0
}

/** Says why a model is needed, and offers to add one. */
export function offerModel(why: string): void {
  toast(why, { action: { label: i18next.t('settings.add'), run: addProvider } })
}

export function AddProviderButton() {
  const { t } = useTranslation()
  return <Button onClick={addProvider}>{t('settings.add')}</Button>
}

export function NeedsModel({ why }: { why?: string }) {
  const { t } = useTranslation()
  return (
    <div className="row">
      <span>{why ?? t('app.needsModel')}</span>
      <AddProviderButton />
    </div>
  )
}

/** Adds a provider over whatever screen asked for one, so that the author keeps their place. */
export function ProviderOffer() {
  return useAdding() && <ProviderDialog onClose={() => useAdding.setState(false, true)} />
}
