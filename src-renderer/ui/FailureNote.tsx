import type { Failure } from '@shared/errors'
import { describeFailure } from '../i18n'

/** Why something failed, in the author's words. Nothing while there is no failure. */
export function FailureNote({ failure, role }: { failure: Failure | null | undefined; role?: 'alert' }) {
  return (
    failure && (
      <p role={role} className="alert">
        {describeFailure(failure)}
      </p>
    )
  )
}
