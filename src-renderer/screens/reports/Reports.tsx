import './reports.css'
import { useTranslation } from 'react-i18next'
import { useWork } from '../../app/open-work'
import { Contained } from '../../ui/Contained'
import { View } from '../../ui/View'
import { Evaluation } from '../evaluation/Evaluation'
import { reportParts, useReports } from '../links/reports-place'
import { Agents } from './Agents'
import { Audit, Candidates, Decisions, JobList, Runs } from './Lists'
import { Quality } from './Quality'
import { Space } from './Space'
import { Spending } from './Spending'
import { TrailPane } from './TrailPane'

const screens = {
  ...{ runs: Runs, spending: Spending, quality: Quality, candidates: Candidates, decisions: Decisions },
  ...{ audit: Audit, jobs: JobList, agents: Agents, evaluation: Evaluation, space: Space },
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
            <Contained key={part}>
              <Screen />
            </Contained>
          </div>
        </div>
        {trail?.workId === workId && (
          <aside className="trail stack" aria-label={t('reports.whence')}>
            <Contained key={JSON.stringify(trail.of)}>
              <TrailPane of={trail.of} />
            </Contained>
          </aside>
        )}
      </div>
    </View>
  )
}
