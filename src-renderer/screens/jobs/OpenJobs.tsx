import { isUnderWay, takesAnyModel, type Job, type JobKind } from '@shared/contract/jobs'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useRead } from '../../app/queries'
import { describeFailure, useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { FailureNote } from '../../ui/FailureNote'
import { dotted } from '../../ui/words'
import { OtherModel } from '../models/OtherModel'

/** A job's progress and failures, with buttons to pause, resume and stop it. */
export function JobCard({ job }: { job: Job }) {
  const { t } = useTranslation()
  const { id: jobId, kind, label, state, done, total, failure, failedSteps, durable } = job
  const underWay = isUnderWay(job)
  const resumable = durable && !underWay && state !== 'cancelled' && (state !== 'done' || failedSteps.length > 0)
  const button = (method: 'jobs.pause' | 'jobs.resume' | 'jobs.cancel', words: string) => (
    <Button onClick={() => act(() => call(method, { jobId }))}>{words}</Button>
  )
  return (
    <Card
      className="job"
      title={dotted(t(`jobs.kind.${kind}`), label)}
      working={underWay}
      tone={failure ? 'alert' : undefined}
      status={dotted(t(`jobs.state.${state}`), durable && total > 0 && `${done} / ${total}`)}
    >
      {(underWay || resumable) && (
        <div className="row wrap">
          <progress aria-label={label} value={total > 0 || !underWay ? done : undefined} max={total || 1} />
          {durable && state === 'running' && button('jobs.pause', t('jobs.pause'))}
          {resumable && button('jobs.resume', t(state === 'done' ? 'jobs.retry' : 'jobs.resume'))}
          {resumable && takesAnyModel(job) && (failure ?? failedSteps[0]) && (
            <OtherModel onChoose={(route) => act(() => call('jobs.resume', { jobId, route }))} />
          )}
          {button('jobs.cancel', t(underWay ? 'app.stop' : 'jobs.giveUp'))}
        </div>
      )}
      <FailureNote failure={failure} />
      {resumable && <p className="muted">{t('jobs.paidOnce')}</p>}
      {failedSteps.length > 0 && (
        <details className="fold">
          <summary>{t('jobs.failedSteps', { count: failedSteps.length })}</summary>
          <ul className="short-list">
            {failedSteps.map((step, at) => (
              <li key={at}>
                {step.label} <span className="muted">{describeFailure(step.failure)}</span>
              </li>
            ))}
          </ul>
        </details>
      )}
    </Card>
  )
}

export const useOpenJobs = (kind: JobKind, workId?: string): Job[] =>
  useRead('jobs.list', { kind, ...(workId && { workId }), open: true }).data ?? []

/** The jobs of one kind that run, or that wait to be resumed. */
export function OpenJobs({ kind, workId }: { kind: JobKind; workId?: string }) {
  return useOpenJobs(kind, workId).map((job) => <JobCard key={job.id} job={job} />)
}
