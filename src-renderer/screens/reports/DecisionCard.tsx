import { useState } from 'react'
import type { Decision } from '@shared/contract/ledger'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { formatTime, useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { TextArea } from '../../ui/Field'

/** A decision of the author's, with the plan that it rested on and the reason, which can be given at any time. */
export function DecisionCard({
  decision: { id: decisionId, kind, rationale, plan, createdAt },
}: {
  decision: Decision
}) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const [explaining, setExplaining] = useState(false)
  const run = (value: FormValues) => call('decisions.explain', { workId, decisionId, reason: value('reason') })
  return (
    <Card
      tone="good"
      title={t('reports.youDecided', { decision: t(`reports.decision.${kind}`) })}
      status={formatTime(createdAt)}
    >
      {rationale && <p className="verbatim">{rationale}</p>}
      {plan && (
        <>
          <p className="muted small">{t('reports.restedOn')}</p>
          <p className="quote verbatim">{plan}</p>
        </>
      )}
      <div>
        <Button kind="quiet" onClick={() => setExplaining(true)}>
          {t(rationale ? 'reports.changeReason' : 'reports.giveReason')}
        </Button>
      </div>
      {explaining && (
        <Dialog
          title={t('reports.giveReason')}
          onClose={() => setExplaining(false)}
          submit={{ label: t('app.save'), run }}
        >
          <TextArea name="reason" label={t('review.reason')} defaultValue={rationale} maxLength={20_000} />
        </Dialog>
      )}
    </Card>
  )
}
