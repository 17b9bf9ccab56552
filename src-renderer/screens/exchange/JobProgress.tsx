import { useTranslation } from 'react-i18next'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useRead } from '../../app/queries'
import { Button } from '../../ui/Button'

export function JobProgress({ kind }: { kind: 'import' | 'export' }) {
  const { t } = useTranslation()
  const { data: jobs = [] } = useRead('jobs.running', {})
  return jobs
    .filter((job) => job.kind === kind)
    .map(({ id, label, done, total }) => (
      <div key={id} className="card job-progress">
        <span className="one-line">{t(`exchange.running.${kind}`, { title: label })}</span>
        <progress aria-label={label} value={total > 0 ? done : undefined} max={total || 1} />
        <Button onClick={() => act(() => call('jobs.cancel', { jobId: id }))}>{t('exchange.stop')}</Button>
      </div>
    ))
}
