import type { PlanTarget } from '@shared/contract/plans'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useRead } from '../../app/queries'
import { formatTime, useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { Dialog } from '../../ui/Dialog'
import { Paged } from '../../ui/Paged'
import { RemovedFold } from '../editing/history/Removed'
import { TrailLink } from '../links/to-reports'

const tones = { current: 'good', proposed: 'note', replaced: 'plain', declined: 'plain' } as const

export function PlanHistory({ target, onClose }: { target: PlanTarget; onClose: () => void }) {
  const { t } = useTranslation()
  const versions = useRead('plans.history', target).data
  const { part, ...owner } = target
  return (
    <Dialog title={`${t(`planPart.${target.part}`)} · ${t('planning.history')}`} onClose={onClose} wide>
      {versions?.length === 0 && <p className="muted">{t('planning.noHistory')}</p>}
      <RemovedFold title={t('removed.ofField')} of={{ ...owner, parts: [part] }} />
      <Paged items={versions ?? []}>
        {({ id, text, state, byModel, decisionId, createdAt }) => (
          <Card
            key={id}
            tone={tones[state]}
            title={t(`planning.version.${state}`)}
            status={`${t(byModel ? 'planning.byModel' : 'planning.byAuthor')} · ${formatTime(createdAt)}`}
          >
            <p className="verbatim">{text}</p>
            {decisionId && (
              <div>
                <TrailLink of={{ decisionId }} />
              </div>
            )}
            {state === 'replaced' && text && (
              <div>
                <Button onClick={() => act(() => call('plans.set', { ...target, text }))}>
                  {t('planning.restore')}
                </Button>
              </div>
            )}
          </Card>
        )}
      </Paged>
    </Dialog>
  )
}
