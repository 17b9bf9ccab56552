import './job-mark.css'
import { isUnderWay } from '@shared/contract/jobs'
import { showView } from '../../app/navigation'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Dot } from '../../ui/Card'
import { dotted } from '../../ui/words'
import { showReports } from '../links/to-reports'

/** The work's long job, in a few words that lead to it from any screen. */
export function JobMark({ workId }: { workId: string }) {
  const { t } = useTranslation()
  const jobs = useRead('jobs.list', { workId, open: true }).data?.filter(({ durable }) => durable)
  const job = jobs?.find(isUnderWay) ?? jobs?.[0]
  if (!job) return null
  const { kind, state, done, total, failedSteps } = job
  const halted = state === 'done' ? t('jobs.failedSteps', { count: failedSteps.length }) : t(`jobs.state.${state}`)
  return (
    <button
      className="job-mark"
      onClick={() => (kind === 'parse' ? showView('catchUp') : showReports({ part: 'jobs' }))}
    >
      {isUnderWay(job) ? <Dot tone="good" look="working" /> : <Dot tone="note" />}
      {dotted(t(`jobs.kind.${kind}`), isUnderWay(job) ? total > 0 && `${done} / ${total}` : halted)}
    </button>
  )
}
