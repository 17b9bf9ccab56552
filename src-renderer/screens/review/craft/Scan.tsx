import { useState } from 'react'
import type { Finding } from '@shared/contract/review'
import type { ScanFinding } from '@shared/contract/scan'
import { keptStore } from '../../../app/kept'
import { useWork } from '../../../app/open-work'
import { useRead } from '../../../app/queries'
import { useTranslation } from '../../../i18n'
import { Button } from '../../../ui/Button'
import { Empty } from '../../../ui/Empty'
import { Select } from '../../../ui/Field'
import { dotted } from '../../../ui/words'
import { OpenJobs, useOpenJobs } from '../../jobs/OpenJobs'
import { keepingPrevious } from '../../memory/as-of'
import { FindingCard } from '../FindingCard'
import { titleOf } from '../findings'
import { ScanDialog } from './ScanDialog'

const pageSize = 30

/** Where the author is in each work's list: its filter, its length, and the finding that they last went to. */
interface Place {
  kind?: string
  limit?: number
  visitedId?: string
  visitedAt?: number
}
const usePlace = keptStore<Record<string, Place | undefined>>('scan', {})

const bringIntoView = (card: HTMLElement | null) => card?.scrollIntoView({ block: 'center' })

function Result({ finding, inView, onVisit }: { finding: ScanFinding; inView: boolean; onVisit: () => void }) {
  const { t } = useTranslation()
  const { workId, nameAt, jumpTo } = useWork()
  const { chapterId, position, published } = finding
  function open(quote: string): void {
    onVisit()
    jumpTo(position, quote)
  }
  return (
    <FindingCard
      finding={finding}
      subject={{ workId, chapterId }}
      where={dotted(nameAt(position), published && t('scan.published'))}
      onQuote={open}
      link={inView ? { ref: bringIntoView, 'data-active': false } : undefined}
      actions={(place) => <Button onClick={() => open((place ?? finding).quote)}>{t('craft.open')}</Button>}
    />
  )
}

function kindTitle(key: string): string {
  const [review, kind = ''] = key.split('.')
  return titleOf({ review: review as Finding['review'], kind })
}

export function Scan() {
  const { t } = useTranslation()
  const { workId } = useWork()
  const [starting, setStarting] = useState(false)
  const { kind = '', limit = pageSize, ...visited } = usePlace((all) => all[workId]) ?? {}
  const keep = (change: Place) => usePlace.setState({ [workId]: { kind, limit, ...change } })
  const [left] = useState(visited)
  const running = useOpenJobs('scan', workId).some(({ state }) => state === 'running')
  const results = useRead('scan.results', { workId, kind: kind || undefined, limit }, keepingPrevious).data
  if (!results) return null
  const { scanned, counts, findings } = results
  const stillAt = findings.findIndex(({ id }) => id === left.visitedId)
  // A finding that was mended has left its place to the next.
  const backAt = stillAt < 0 ? left.visitedAt : stillAt
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0)
  const unseen = (kind ? (counts[kind] ?? 0) : total) - findings.length
  const kinds = Object.entries({ ...(kind && { [kind]: 0 }), ...counts }).map(
    ([key, count]) => [key, t('scan.some', { kind: kindTitle(key), count })] as const,
  )
  const start = (
    <Button kind="primary" disabled={running} onClick={() => setStarting(true)}>
      {t('scan.start')}
    </Button>
  )
  return (
    <>
      {scanned > 0 && (
        <div className="row">
          <h2>{t('scan.title')}</h2>
          <span className="muted spacer">{t('scan.scanned', { count: scanned })}</span>
          <Select
            label={t('scan.kind')}
            value={kind}
            options={[['', t('scan.all', { count: total })], ...kinds]}
            onChange={(chosen) => keep({ kind: chosen })}
          />
          {start}
        </div>
      )}
      <OpenJobs kind="scan" workId={workId} />
      {scanned === 0 && (
        <Empty title={t('scan.empty')} action={start}>
          {t('scan.emptyHint')}
        </Empty>
      )}
      {scanned > 0 && total === 0 && !running && <Empty title={t('scan.clean')}>{t('scan.cleanHint')}</Empty>}
      {findings.map((finding, at) => (
        <Result
          key={finding.id}
          finding={finding}
          inView={at === backAt}
          onVisit={() => keep({ visitedId: finding.id, visitedAt: at })}
        />
      ))}
      {unseen > 0 && (
        <Button kind="quiet" onClick={() => keep({ limit: limit * 3 })}>
          {t('bible.more', { count: unseen })}
        </Button>
      )}
      {starting && <ScanDialog onClose={() => setStarting(false)} />}
    </>
  )
}
