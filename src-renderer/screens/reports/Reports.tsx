import './reports.css'
import { useWork } from '../../app/open-work'
import { useTranslation } from '../../i18n'
import { FailureBoundary } from '../../ui/FailureBoundary'
import { View } from '../../ui/View'
import { Evaluation } from '../evaluation/Evaluation'
import { reportParts, useReports } from '../links/to-reports'
import { Agents } from './Agents'
import { DiskSpace } from './DiskSpace'
import { Audit, Candidates, Decisions, JobList, Runs } from './Lists'
import { Quality } from './Quality'
import { Spending } from './Spending'
import { TrailPane } from './TrailPane'

const screens = {
  ...{ runs: Runs, spending: Spending, quality: Quality, candidates: Candidates, decisions: Decisions },
  ...{ audit: Audit, jobs: JobList, agents: Agents, evaluation: Evaluation, space: DiskSpace },
}

export function Reports() {
  const { t } = useTranslation()
  const { workId } = useWork()
  const { part, trail } = useReports()
  const Screen = screens[part]
  return (
    <View
      label={t('reports.title')}
      value={part}
      onChange={(chosen) => useReports.setState({ part: chosen, trail: null, filter: {} })}
      options={reportParts.map((each) => [each, t(`reports.part.${each}`)])}
    >
      <div className="ledger">
        <div className="view-body">
          <div className="view-column wide">
            <FailureBoundary key={part}>
              <Screen />
            </FailureBoundary>
          </div>
        </div>
        {trail?.workId === workId && (
          <aside className="trail stack" aria-label={t('reports.whence')}>
            <FailureBoundary key={JSON.stringify(trail.of)}>
              <TrailPane of={trail.of} />
            </FailureBoundary>
          </aside>
        )}
      </div>
    </View>
  )
}
