import { clip } from '@shared/prose/text'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Bars } from '../../ui/Bars'
import { Card } from '../../ui/Card'
import { useReveal } from '../chapter/linking'
import { useChapter } from '../chapter/open-chapter'
import { Threshold } from './craft/Threshold'

/** Each paragraph's distance from the learnt style, as a bar that leads to it. */
export function ReviewDrift() {
  const { t } = useTranslation()
  const { subject } = useChapter()
  const reveal = useReveal()
  const { threshold = 0, paragraphs = [] } = useRead('style.drift', subject).data ?? {}
  if (paragraphs.length === 0) return null
  const count = paragraphs.filter(({ drift }) => drift > threshold).length
  return (
    <Card
      title={t('style.drift')}
      tone={count > 0 ? 'note' : 'good'}
      status={count > 0 ? t('style.drifting', { count }) : t('style.steady')}
    >
      <Bars
        height={44}
        most={100}
        line={threshold}
        bars={paragraphs.map(({ text, drift }) => ({
          words: `${drift} · ${clip(text, 30)}`,
          value: drift,
          tone: drift > threshold ? 'note' : 'good',
          onChoose: () => reveal(text),
        }))}
      />
      <Threshold workId={subject.workId} value={threshold} />
    </Card>
  )
}
