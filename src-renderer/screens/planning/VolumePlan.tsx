import { Sparkles } from 'lucide-react'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { VolumeDialog } from '../editing/binder/VolumeDialog'
import type { Outlining } from './OutlinerDialog'
import { PlanField } from './PlanField'

interface VolumePlanProps {
  volumeId: string
  text: string
  onOutline: (outlining: Outlining) => void
}

export function VolumePlan({ volumeId, text, onOutline }: VolumePlanProps) {
  const { t } = useTranslation()
  const { workId, chapters } = useWork()
  const own = chapters.filter((chapter) => chapter.volumeId === volumeId)
  const end = own.at(-1)?.position ?? 0
  const from = own.find(({ status }) => status === 'planned')?.position ?? end + 1
  const writtenPast = chapters.slice(end).some(({ status }) => status !== 'planned')
  const lengthen = () => call('structure.insert', { workId, position: end + 1, volumeId })
  return (
    <li className="volume-plan stack" aria-label={own[0]?.volume ?? ''}>
      <div className="row">
        <h2>{own[0]?.volume}</h2>
        <span className="muted spacer">{t('library.chapters', { count: own.length })}</span>
        {end < chapters.length && !writtenPast && (
          <>
            <Button kind="quiet" onClick={() => act(lengthen)}>
              {t('planning.addChapter')}
            </Button>
            <Button kind="quiet" icon={Sparkles} onClick={() => onOutline({ from, inVolume: volumeId })}>
              {t('planning.fillVolume')}
            </Button>
          </>
        )}
      </div>
      <PlanField target={{ workId, part: 'volume', volumeId }} text={text} />
    </li>
  )
}

/** A volume needs a chapter. The first volume starts with the first that is still to write, and a later one with a new one. */
export function NewVolumeDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation()
  const { workId, chapters, writtenTo } = useWork()
  async function save(title: string): Promise<void> {
    const first = chapters.some(({ volumeId }) => volumeId) ? undefined : chapters[writtenTo]
    const { id: chapterId } = first ?? (await call('chapters.create', { workId }))
    await call('volumes.start', { workId, chapterId, title })
  }
  return <VolumeDialog heading={t('planning.addVolume')} save={save} onClose={onClose} />
}
