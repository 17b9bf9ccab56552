import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { TrailOf } from '@shared/contract/ledger'
import { useWork } from '../../app/open-work'
import { showTrail } from './reports-place'

export function TrailLink({ of, children }: { of: TrailOf; children?: ReactNode }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  return (
    <button type="button" className="chapter-link" title={t('reports.whence')} onClick={() => showTrail(workId, of)}>
      {children ?? t('reports.whence')}
    </button>
  )
}
