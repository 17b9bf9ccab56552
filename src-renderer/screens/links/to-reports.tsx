import type { ReactNode } from 'react'
import { create } from 'zustand'
import type { Input } from '@shared/contract'
import type { TrailOf } from '@shared/contract/ledger'
import { showView, useNavigation } from '../../app/navigation'
import { useWork } from '../../app/open-work'
import { useTranslation } from '../../i18n'

export const reportParts = [
  'runs',
  'spending',
  'quality',
  'candidates',
  'decisions',
  'audit',
  'jobs',
  'agents',
  'evaluation',
  'space',
] as const

interface ReportsPlace {
  part: (typeof reportParts)[number]
  filter: Pick<Input<'ledger.runs'>, 'trigger' | 'day' | 'model' | 'chapterId'>
  /** What is traced beside the list, and in which work. */
  trail: { workId: string; of: TrailOf } | null
}

export const useReports = create<ReportsPlace>(() => ({ part: 'runs', filter: {}, trail: null }))

// A filter is of one work.
useNavigation.subscribe(({ place }, before) => {
  if (place?.workId !== before.place?.workId) useReports.setState({ filter: {} })
})

/** Opens the Ledger view. A filter or a trail that is not given is cleared. */
export function showReports(place: Partial<ReportsPlace>): void {
  useReports.setState({ filter: {}, trail: null, ...place })
  showView('reports')
}

/** Opens the Ledger view at the runs and decisions that a draft, a run or a memory came from. */
export const showTrail = (workId: string, of: TrailOf): void =>
  showReports({
    part: 'candidateId' in of ? 'candidates' : 'runId' in of ? 'runs' : 'decisions',
    trail: { workId, of },
  })

export function TrailLink({ of, children }: { of: TrailOf; children?: ReactNode }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  return (
    <button type="button" className="chapter-link" title={t('reports.whence')} onClick={() => showTrail(workId, of)}>
      {children ?? t('reports.whence')}
    </button>
  )
}
