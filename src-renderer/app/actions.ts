import { useState } from 'react'
import { toFailure } from '@shared/errors'
import { describeFailure } from '../i18n'
import { toast } from '../ui/Toasts'
import { saveAll } from './saving'

/** Runs an action of the author's after saving all that they have typed. If either fails, a toast says why. */
export const act = (action: () => unknown): void => void attempt(action)

const attempt = (action: () => unknown) => saveAll().then(action).catch(showFailure)

/** Shows any thrown value as a toast in the author's language. A cancellation is not shown. */
export function showFailure(error: unknown): void {
  const failure = toFailure(error)
  if (failure.code !== 'cancelled') toast(describeFailure(failure), { tone: 'alert' })
}

/** Like `act`, and tells whether an action is under way. */
export function useAction(): [busy: boolean, run: typeof act] {
  const [running, setRunning] = useState(0)
  function run(action: () => unknown): void {
    setRunning((count) => count + 1)
    void attempt(action).finally(() => setRunning((count) => count - 1))
  }
  return [running > 0, run]
}
