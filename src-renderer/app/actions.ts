import { useState } from 'react'
import { toFailure } from '@shared/errors'
import { describeFailure } from '../i18n'
import { toast } from '../ui/Toasts'
import { saveAll } from './saving'

/** Does what the author asked, on the text as they see it: all typing is saved first. A failure is shown to them. */
export const act = (action: () => unknown): void => void attempt(action)

const attempt = (action: () => unknown) => saveAll().then(action).catch(showFailure)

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
