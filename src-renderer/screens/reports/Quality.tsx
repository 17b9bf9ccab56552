import { useWork } from '../../app/open-work'
import { useReadOrThrow } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Empty } from '../../ui/Empty'
import { formatShare } from '../models/run-words'
import { Columns } from './Charts'

export function Quality() {
  const { t } = useTranslation()
  const { workId, nameAt, jumpTo } = useWork()
  const points = useReadOrThrow('ledger.quality', { workId })
  if (!points) return null
  if (points.length === 0) return <Empty title={t('reports.none.quality')}>{t('reports.about.quality')}</Empty>
  const placed = points.map(({ from, to, ...point }) => ({
    ...point,
    at: { label: [...new Set([from, to])].map(nameAt).join(' – '), onChoose: () => jumpTo(from) },
  }))
  return (
    <>
      <p className="muted">{t('reports.qualityHint')}</p>
      <Columns
        title={t('reports.health')}
        most={100}
        top="100"
        bars={placed.map(({ at, health }) => ({
          ...at,
          value: health,
          text: health?.toFixed(0) ?? t('reports.noData'),
        }))}
      />
      <Columns
        title={t('reports.acceptance')}
        most={1}
        top={formatShare(1)}
        bars={placed.map(({ at, drafts, used }) => ({
          ...at,
          value: drafts > 0 ? used / drafts : null,
          text: drafts > 0 ? `${used} / ${drafts}` : t('reports.noData'),
        }))}
      />
    </>
  )
}
