import { Plus, X } from 'lucide-react'
import { useState } from 'react'
import type { Arm, Dataset } from '@shared/contract/evaluation'
import type { Provider } from '@shared/contract/providers'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button, IconButton } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { Dialog } from '../../ui/Dialog'
import { SelectField, TextField } from '../../ui/Field'
import { dotted } from '../../ui/words'
import { Price } from '../jobs/Price'
import { numberOrNull } from '../models/amounts'
import { RouteFields, routeTo } from '../models/Chain'

const agentByTask = { draft: 'writer', rewrite: 'reviser', plan: 'director', read: 'extractor' }

function ArmCard({
  name,
  agent,
  arm,
  providers,
  onChange,
}: {
  name: string
  agent: string
  arm: Arm
  providers: Provider[]
  onChange: (arm: Arm) => void
}) {
  const { t } = useTranslation()
  const { work } = useWork()
  const versions = useRead('agents.versions', { name: agent }).data ?? []
  return (
    <Card title={t('evaluation.arm', { name })}>
      {arm.route && (
        <RouteFields route={arm.route} providers={providers} onChange={(route) => onChange({ ...arm, route })} />
      )}
      <SelectField
        label={t('reports.promptVersion')}
        value={arm.promptVersion ?? ''}
        options={[
          ['', t('evaluation.asNow')],
          ...versions.map(
            ({ version, note }) =>
              [String(version), version > 0 ? `v${version} ${note}` : t('agents.shipped')] as const,
          ),
        ]}
        onChange={({ target }) => onChange({ ...arm, promptVersion: numberOrNull(target.value) })}
      />
      <div className="field-row">
        <TextField
          type="number"
          min={2000}
          max={500_000}
          label={t('evaluation.budget')}
          placeholder={String(work.contextBudget)}
          onBlur={({ target }) => onChange({ ...arm, budget: numberOrNull(target.value) })}
        />
        <TextField
          type="number"
          min={0}
          max={500}
          label={t('evaluation.cast')}
          placeholder={t('evaluation.asNow')}
          onBlur={({ target }) => onChange({ ...arm, maxEntities: numberOrNull(target.value) })}
        />
      </div>
    </Card>
  )
}

export function CompareDialog({
  dataset,
  providers,
  onClose,
}: {
  dataset: Dataset
  providers: Provider[]
  onClose: () => void
}) {
  const { t } = useTranslation()
  const agent = agentByTask[dataset.items[0]?.task ?? 'draft']
  const routes = providers.map(routeTo)
  const armAt = (at: number): Arm => ({
    route: routes[at] ?? routes[0] ?? null,
    promptVersion: null,
    budget: null,
    maxEntities: null,
  })
  const [arms, setArms] = useState<[Arm, Arm]>([armAt(0), armAt(1)])
  const [judges, setJudges] = useState(routes.slice(0, 2))
  const comparison = { workId: useWork().workId, datasetId: dataset.id, arms, judges }
  const { data: quote, error } = useRead('evaluations.quote', comparison, { gcTime: 0 })
  const run = () => call('evaluations.start', comparison)
  return (
    <Dialog
      wide
      title={dotted(t('evaluation.compare'), `${dataset.name} v${dataset.version}`)}
      onClose={onClose}
      submit={{ label: t('app.start'), run }}
    >
      <div className="side-by-side">
        <ArmCard
          name="A"
          agent={agent}
          arm={arms[0]}
          providers={providers}
          onChange={(arm) => setArms([arm, arms[1]])}
        />
        <ArmCard
          name="B"
          agent={agent}
          arm={arms[1]}
          providers={providers}
          onChange={(arm) => setArms([arms[0], arm])}
        />
      </div>
      <Card title={t('evaluation.judges')} status={t('evaluation.judgesHint')}>
        {judges.map((route, at) => (
          <div key={at} className="row">
            <RouteFields
              route={route}
              providers={providers}
              onChange={(changed) => setJudges(judges.with(at, changed))}
            />
            <IconButton icon={X} label={t('settings.remove')} onClick={() => setJudges(judges.toSpliced(at, 1))} />
          </div>
        ))}
        <div>
          <Button
            kind="quiet"
            icon={Plus}
            disabled={judges.length === 5}
            onClick={() => setJudges([...judges, ...routes.slice(0, 1)])}
          >
            {t('evaluation.addJudge')}
          </Button>
        </div>
      </Card>
      <Price quote={quote} error={error} />
    </Dialog>
  )
}
