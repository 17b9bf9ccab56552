import { useTranslation } from 'react-i18next'
import { useChapter } from '../chapter/open-chapter'
import { offerModel } from '../models/needs-model'

/** Wraps an action so that, with no model set up, it offers to add one. */
export function useWithModel(): (action: () => void) => () => void {
  const { t } = useTranslation()
  const { hasModel } = useChapter()
  return (action) => () => (hasModel ? action() : offerModel(t('app.needsModel')))
}
