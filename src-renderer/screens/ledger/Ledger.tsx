import './ledger.css'
import { useTranslation } from 'react-i18next'
import { useWork } from '../../app/open-work'
import { Contained } from '../../ui/Contained'
import { View } from '../../ui/View'
import { Evaluation } from '../evaluation/Evaluation'
import { Agents } from './Agents'
import { Audit, Candidates, Decisions, JobList, Runs } from './Lists'
import { ledgerParts, useLedger } from './place'
import { Quality } from './Quality'
import { Space } from './Space'
import { Spending } from './Spending'
import { TrailPane } from './TrailPane'

const screens = {
  ...{ runs: Runs, spending: Spending, quality: Quality, candidates: Candidates, decisions: Decisions },
  ...{ audit: Audit, jobs: JobList, agents: Agents, evaluation: Evaluation, space: Space },
}

export function Ledger() {
  const { t } = useTranslation()
  const { workId } = useWork()
  const { part, trail } = useLedger()
  const Screen = screens[part]
  return (
    <View
      label={t('ledger.title')}
      value={part}
      onChange={(chosen) => useLedger.setState({ part: chosen, trail: null, filter: {} })}
      options={ledgerParts.map((each) => [each, t(`ledger.part.${each}`)])}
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
          <aside className="trail stack" aria-label={t('ledger.whence')}>
            <Contained key={JSON.stringify(trail.of)}>
              <TrailPane of={trail.of} />
            </Contained>
          </aside>
        )}
      </div>
    </View>
  )
}
