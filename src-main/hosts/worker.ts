import { parentPort, workerData } from 'node:worker_threads'
import type { Reply } from '@shared/contract'
import { toFailure } from '@shared/errors'
import { runTask } from '../workflows/off-thread'

const answer = (reply: Reply) => parentPort?.postMessage(reply)

runTask(...(workerData as Parameters<typeof runTask>)).then(
  (value) => answer({ value }),
  (error: unknown) => answer({ error: toFailure(error) }),
)
