import { longestScratchpad } from '@shared/contract/serial'
import { useRead } from '../../../app/queries'
import { useTranslation } from '../../../i18n'
import { SavedText } from '../../../ui/SavedText'
import { useChapter } from '../../chapter/open-chapter'
import { RemovedFold } from '../../editing/history/Removed'

export function ScratchpadTab() {
  const { t } = useTranslation()
  const { workId } = useChapter().ref
  const { data: stored } = useRead('scratchpad.get', { workId }, { gcTime: 0 })
  return (
    stored !== undefined && (
      <>
        <SavedText
          className="scratchpad"
          stored={stored}
          field={{ workId, part: 'scratchpad' }}
          aria-label={t('panel.scratchpad')}
          placeholder={t('tools.scratchpadHint')}
          maxLength={longestScratchpad}
        />
        <RemovedFold title={t('removed.ofField')} of={{ workId, parts: ['scratchpad'] }} />
      </>
    )
  )
}
