import { useTranslation } from 'react-i18next'
import { useWork } from '../../app/open-work'
import { Empty } from '../../ui/Empty'
import { Columns } from './Charts'
import { useEntry } from './reading'
import { formatShare } from './words'

export function Quality() {
  const { t } = useTranslation()
  const { workId, nameAt, jumpTo } = useWork()
  const points = useEntry('ledger.quality', { workId })
  if (!points) return null
  if (points.length === 0) return <Empty title={t('ledger.none.quality')}>{t('ledger.about.quality')}</Empty>
  const placed = points.map(({ from, to, ...point }) => ({
    ...point,
    at: { label: [...new Set([from, to])].map(nameAt).join(' – '), onChoose: () => jumpTo(from) },
  }))
  return (
    <>
      <p className="muted">{t('ledger.qualityHint')}</p>
      <Columns
        title={t('ledger.health')}
        most={100}
        top="100"
        bars={placed.map(({ at, health }) => ({
          ...at,
          value: health,
          text: health?.toFixed(0) ?? t('ledger.noData'),
        }))}
      />
      <Columns
        title={t('ledger.acceptance')}
        most={1}
        top={formatShare(1)}
        bars={placed.map(({ at, drafts, used }) => ({
          ...at,
          value: drafts > 0 ? used / drafts : null,
          text: drafts > 0 ? `${used} / ${drafts}` : t('ledger.noData'),
        }))}
      />
    </>
  )
}
