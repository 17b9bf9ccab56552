import type { Job } from '@shared/contract/jobs'
import type { Terminal } from './terminal'

/** Waits for a job, showing its progress. `problem` says why it is not wholly done. */
export async function followJob(terminal: Terminal, jobId: string): Promise<{ job: Job; problem?: string }> {
  let [shown, asking] = ['', false]
  async function show(): Promise<void> {
    const job = (await terminal.call('jobs.list', { open: true })).find(({ id }) => id === jobId)
    const line = job?.total ? `${job.done} / ${job.total}\n` : shown
    if (line !== shown) terminal.progress((shown = line))
  }
  const unsubscribe = terminal.app.subscribe((event) => {
    if (asking || event.type !== 'changed' || !event.changes.some(({ topic }) => topic === 'jobs')) return
    asking = true
    void show()
      .catch(() => undefined)
      .finally(() => (asking = false))
  })
  const job = await terminal.call('jobs.wait', { jobId }).finally(unsubscribe)
  const [failed] = job.failedSteps
  const stopped = job.state === 'done' ? undefined : (job.failure?.message ?? `It was ${job.state}.`)
  return {
    job,
    problem: stopped ?? (failed && `${job.failedSteps.length} failed. ${failed.label}: ${failed.failure.message}`),
  }
}
