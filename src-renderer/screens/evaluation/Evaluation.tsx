import './evaluation.css'
import { Plus } from 'lucide-react'
import { useState } from 'react'
import type { Dataset } from '@shared/contract/evaluation'
import { useWork } from '../../app/open-work'
import { useReadOrThrow } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { Empty } from '../../ui/Empty'
import { Section } from '../../ui/Section'
import { dotted } from '../../ui/words'
import { OpenJobs } from '../jobs/OpenJobs'
import { AddProviderButton } from '../models/needs-model'
import { CompareDialog } from './CompareDialog'
import { DatasetDialog } from './DatasetDialog'
import { OutcomeCard } from './OutcomeCard'
import { Trials } from './Trials'

export function Evaluation() {
  const { t } = useTranslation()
  const { workId } = useWork()
  const providers = useReadOrThrow('providers.list', {})?.providers
  const datasets = useReadOrThrow('datasets.list', { workId }) ?? []
  const outcomes = useReadOrThrow('evaluations.list', { workId }) ?? []
  const [editing, setEditing] = useState<Dataset | 'new'>()
  const [comparing, setComparing] = useState<Dataset>()
  if (!providers) return null
  if (providers.length === 0 && outcomes.length === 0) {
    return (
      <Empty title={t('reports.part.evaluation')} action={<AddProviderButton />}>
        {t('evaluation.needsModel')}
      </Empty>
    )
  }
  return (
    <>
      <Trials providers={providers} />
      <Section
        title={t('evaluation.compare')}
        hint={t('evaluation.compareHint')}
        tools={
          <Button icon={Plus} onClick={() => setEditing('new')}>
            {t('evaluation.newDataset')}
          </Button>
        }
      >
        {datasets.map((dataset) => (
          <Card
            key={dataset.id}
            title={`${dataset.name} v${dataset.version}`}
            status={dataset.locked && t('evaluation.locked')}
          >
            <div className="row">
              <span className="muted spacer one-line">
                {dotted(
                  t('evaluation.chapters', { count: dataset.items.length }),
                  ...dataset.rubric.map(({ name }) => name),
                )}
              </span>
              <Button kind="quiet" onClick={() => setEditing(dataset)}>
                {t(dataset.locked ? 'evaluation.newVersion' : 'app.edit')}
              </Button>
              <Button onClick={() => setComparing(dataset)}>{t('evaluation.start')}</Button>
            </div>
          </Card>
        ))}
        <OpenJobs kind="evaluation" workId={workId} />
        {outcomes.map((outcome) => (
          <OutcomeCard key={outcome.id} outcome={outcome} />
        ))}
      </Section>
      {editing && (
        <DatasetDialog dataset={editing === 'new' ? undefined : editing} onClose={() => setEditing(undefined)} />
      )}
      {comparing && <CompareDialog dataset={comparing} providers={providers} onClose={() => setComparing(undefined)} />}
    </>
  )
}
