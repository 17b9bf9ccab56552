import type { Client } from '@shared/contract'
import type { Model } from '../model'

/** One round of a tour, in one work. */
export interface Visit {
  /** Times the call. */
  call: Client
  /** For what only prepares or tidies. */
  untimed: Client
  work: { workId: string }
  /** The last chapter that the work was built with, and its position. */
  last: { workId: string; chapterId: string }
  chapters: number
  /** A name that no other visit has. */
  fresh: string
  model: Model
  folder: string
}

/** Uses one part of the product as an author would, so that reads come after the writes that outdate their caches. */
export type Tour = (visit: Visit) => Promise<void>

export const base64 = (text: string): string => Buffer.from(text).toString('base64')

export async function finish(call: Client, started: { jobId: string }): Promise<void> {
  const { kind, state, failure, failedSteps } = await call('jobs.wait', started)
  const fault = failure ?? failedSteps[0]?.failure
  if (state !== 'done' || fault) throw new Error(`The ${kind} job is ${state}: ${fault?.message ?? ''}`)
}

export async function addChapter({ untimed, work }: Visit, text = '') {
  const ref = { ...work, chapterId: (await untimed('chapters.create', work)).id }
  if (text) await untimed('chapters.setText', { ...ref, text })
  return ref
}
