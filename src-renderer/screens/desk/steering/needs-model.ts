import { useTranslation } from 'react-i18next'
import { showSettings } from '../../../app/navigation'
import { toast } from '../../../ui/Toasts'
import { useChapter } from '../desk-state'

/** Wraps an action so that, with no model set up, it offers to add one. */
export function useWithModel(): (action: () => void) => () => void {
  const { t } = useTranslation()
  const { hasModel } = useChapter()
  const offer = { action: { label: t('settings.add'), run: () => showSettings(true) } }
  return (action) => () => (hasModel ? action() : toast(t('draft.needsModel'), offer))
}
