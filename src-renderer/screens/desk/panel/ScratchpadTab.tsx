import { useTranslation } from 'react-i18next'
import { longestScratchpad } from '@shared/contract/serial'
import { call } from '../../../app/bridge'
import { useRead } from '../../../app/queries'
import { SavedText } from '../../../ui/SavedText'
import { useChapter } from '../desk-state'

export function ScratchpadTab() {
  const { t } = useTranslation()
  const { workId } = useChapter().ref
  const { data: stored } = useRead('scratchpad.get', { workId }, { gcTime: 0 })
  return (
    stored !== undefined && (
      <SavedText
        className="scratchpad"
        stored={stored}
        save={(text) => call('scratchpad.set', { workId, text })}
        aria-label={t('panel.scratchpad')}
        placeholder={t('tools.scratchpadHint')}
        maxLength={longestScratchpad}
      />
    )
  )
}
