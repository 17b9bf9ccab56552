import { useState, type ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Input as MethodInput } from '@shared/contract'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { announce } from '../../app/undo'
import { Button } from '../../ui/Button'
import { Input } from '../../ui/Field'
import { Tick } from '../../ui/Tick'

type Target = Omit<MethodInput<'review.rule'>, 'state'>

/** A row of a finding's actions that ends with "Dismiss…", and the form that this opens in its place. */
export function Dismissal({ target, label, children }: { target: Target; label?: string; children?: ReactNode }) {
  const { t } = useTranslation()
  const [reason, setReason] = useState<string>()
  const [asRule, setAsRule] = useState(false)
  if (reason === undefined) {
    return (
      <div className="row wrap">
        {children}
        <Button kind="quiet" onClick={() => setReason('')}>
          {label ?? t('review.dismiss')}
        </Button>
      </div>
    )
  }

  const keepsRule = asRule && reason.trim() !== ''
  async function dismiss(): Promise<void> {
    await call('review.rule', { ...target, state: 'dismissed', reason, asRule: keepsRule })
    setReason(undefined)
    if (keepsRule) announce(t('review.ruleKept'), { tone: 'good' })
  }
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault()
        act(dismiss)
      }}
    >
      <Input
        autoFocus
        aria-label={t('review.reason')}
        placeholder={t('review.reason')}
        value={reason}
        onChange={({ target }) => setReason(target.value)}
      />
      {reason.trim() && <Tick label={t('review.asRule')} checked={asRule} onChange={setAsRule} />}
      <div className="row">
        <Button type="submit" kind="primary">
          {t('review.dismissIt')}
        </Button>
        <Button kind="quiet" onClick={() => setReason(undefined)}>
          {t('app.cancel')}
        </Button>
      </div>
    </form>
  )
}
