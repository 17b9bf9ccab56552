import { useState } from 'react'
import type { Trial } from '@shared/contract/evaluation'
import type { Provider, Route } from '@shared/contract/providers'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useRead, useReadOrThrow } from '../../app/queries'
import { formatTime, useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Card, Dot } from '../../ui/Card'
import { Dialog } from '../../ui/Dialog'
import { SelectField } from '../../ui/Field'
import { Section } from '../../ui/Section'
import { dotted } from '../../ui/words'
import { OpenJobs } from '../jobs/OpenJobs'
import { Price } from '../jobs/Price'
import { TrailLink } from '../links/to-reports'
import { ChapterLink } from '../memory/Stamp'
import { describeCost } from '../models/amounts'
import { RouteFields, routeTo } from '../models/Chain'
import { formatShare } from '../models/run-words'

function TrialDialog({ first, providers, onClose }: { first: Route; providers: Provider[]; onClose: () => void }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const [setting, setSetting] = useState({ workId, route: first, chapters: 10, subtle: false })
  const { data: quote, error } = useRead('trials.quote', setting, { gcTime: 0 })
  return (
    <Dialog
      title={t('evaluation.trial')}
      onClose={onClose}
      submit={{ label: t('app.start'), run: () => call('trials.start', setting), disabled: quote?.cases === 0 }}
    >
      <RouteFields
        route={setting.route}
        providers={providers}
        onChange={(route) => setSetting({ ...setting, route })}
      />
      <SelectField
        label={t('evaluation.slips')}
        hint={t(setting.subtle ? 'evaluation.subtleHint' : 'evaluation.bluntHint')}
        value={setting.subtle ? 'subtle' : 'blunt'}
        options={(['blunt', 'subtle'] as const).map((kind) => [kind, t(`evaluation.${kind}`)])}
        onChange={({ target }) => setSetting({ ...setting, subtle: target.value === 'subtle' })}
      />
      <SelectField
        label={t('evaluation.howMany')}
        value={setting.chapters}
        options={[5, 10, 20, 50].map((count) => [String(count), t('evaluation.chapters', { count })])}
        onChange={({ target }) => setSetting({ ...setting, chapters: Number(target.value) })}
      />
      {quote && quote.cases < setting.chapters && (
        <p className="muted">{t('evaluation.fewer', { count: quote.cases })}</p>
      )}
      <Price quote={quote} error={error} />
    </Dialog>
  )
}

function TrialCard({ trial: { model, subtle, createdAt, cost, cases } }: { trial: Trial }) {
  const { t } = useTranslation()
  const tally = (count: number) =>
    cases.length > 0 ? `${formatShare(count / cases.length)} (${count}/${cases.length})` : formatShare(null)
  const found = tally(cases.filter((each) => each.found).length)
  const objected = tally(cases.filter(({ objections }) => objections.length > 0).length)
  return (
    <Card
      title={model}
      status={dotted(t(subtle ? 'evaluation.subtle' : 'evaluation.blunt'), describeCost(cost), formatTime(createdAt))}
    >
      <details>
        <summary>{t('evaluation.trialResult', { found, objected })}</summary>
        <div className="stack opened">
          {cases.map(({ runId, position, fact, planted, objections, ...each }) => (
            <div key={runId}>
              <div className="row">
                <Dot tone={each.found ? 'good' : 'alert'} />
                <span className="spacer one-line">
                  {t(each.found ? 'evaluation.found' : 'evaluation.missed')} <span className="muted">{fact}</span>
                </span>
                {position && <ChapterLink position={position} />}
                <TrailLink of={{ runId }}>{t('reports.part.runs')}</TrailLink>
              </div>
              <p className="quote">{planted}</p>
              {objections.map((quote) => (
                <p key={quote} className="muted small">
                  {t('evaluation.objected', { quote })}
                </p>
              ))}
            </div>
          ))}
        </div>
      </details>
    </Card>
  )
}

export function Trials({ providers }: { providers: Provider[] }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const trials = useReadOrThrow('trials.list', { workId })
  const [asking, setAsking] = useState(false)
  const [first] = providers.map(routeTo)
  return (
    <Section
      title={t('evaluation.trial')}
      hint={t('evaluation.trialHint')}
      tools={
        <Button disabled={!first} onClick={() => setAsking(true)}>
          {t('evaluation.tryModel')}
        </Button>
      }
    >
      <OpenJobs kind="trial" workId={workId} />
      {trials?.map((trial) => (
        <TrialCard key={trial.id} trial={trial} />
      ))}
      {asking && first && <TrialDialog first={first} providers={providers} onClose={() => setAsking(false)} />}
    </Section>
  )
}
