import { useTranslation } from 'react-i18next'
import { clip } from '@shared/prose/text'
import { useRead } from '../../../app/queries'
import { Card } from '../../../ui/Card'
import { Threshold } from '../../craft/Threshold'
import { useChapter } from '../desk-state'
import { useReveal } from './linking'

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
      <div className="drift-bars">
        <hr style={{ bottom: `${threshold}%` }} />
        {paragraphs.map(({ text, drift }, at) => {
          const words = `${drift} · ${clip(text, 30)}`
          return (
            <button
              key={at}
              title={words}
              aria-label={words}
              data-over={drift > threshold}
              onClick={() => reveal(text)}
            >
              <i style={{ height: `${drift}%` }} />
            </button>
          )
        })}
      </div>
      <Threshold workId={subject.workId} value={threshold} />
    </Card>
  )
}
