import type { EarlierPassage } from '@shared/contract/recall'
import { useWork } from '../../app/open-work'
import { useTranslation } from '../../i18n'
import { toast } from '../../ui/Toasts'
import { useChapter } from './open-chapter'

/** Words of another chapter. A click opens them there, and offers the way back. */
export function PassageLink({ position, text, onLeave }: EarlierPassage & { onLeave?: () => void }) {
  const { t } = useTranslation()
  const { nameAt, jumpTo } = useWork()
  const { chapter } = useChapter()
  function visit(): void {
    onLeave?.()
    jumpTo(position, text.split('\n')[0])
    const action = { label: t('talk.back', { chapter: nameAt(chapter.position) }), run: () => jumpTo(chapter.position) }
    if (position !== chapter.position) toast(nameAt(position), { action })
  }
  return (
    <button type="button" className="quote citation" onClick={visit}>
      {text} <small className="muted">{nameAt(position)}</small>
    </button>
  )
}
