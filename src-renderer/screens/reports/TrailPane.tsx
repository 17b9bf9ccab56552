import { X } from 'lucide-react'
import type { Trail, TrailOf } from '@shared/contract/ledger'
import { useWork } from '../../app/open-work'
import { useReadOrThrow } from '../../app/queries'
import { formatTime, useTranslation } from '../../i18n'
import { IconButton } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { dotted } from '../../ui/words'
import { useReports } from '../links/to-reports'
import { ChapterLink } from '../memory/Stamp'
import { agentName, phraseOr } from '../models/run-words'
import { DecisionCard } from './DecisionCard'
import { Remark, RunCard } from './RunCard'

function CandidateCard({ candidate }: { candidate: NonNullable<Trail['candidate']> }) {
  const { source, purpose, state, model, text, excerpt, position, createdAt } = candidate
  return (
    <Card
      title={phraseOr('reports.source', purpose === 'evaluation' ? purpose : source)}
      status={purpose !== 'evaluation' && phraseOr('draft.state', state)}
    >
      <div className="row muted">
        {position && <ChapterLink position={position} />}
        {dotted(model, formatTime(createdAt))}
      </div>
      <details>
        <summary className="one-line">{excerpt}</summary>
        <pre className="story" tabIndex={0}>
          {text}
        </pre>
      </details>
    </Card>
  )
}

/** From a passage, a fact or a charge, to the decisions, findings, contexts and prompts behind it. */
export function TrailPane({ of }: { of: TrailOf }) {
  const { t } = useTranslation()
  const trail = useReadOrThrow('ledger.trail', { workId: useWork().workId, of })
  if (!trail) return null
  const { memory, candidate, decisions, findings, runs } = trail
  return (
    <>
      <div className="row">
        <h2 className="spacer">{t('reports.whence')}</h2>
        <IconButton icon={X} label={t('app.close')} onClick={() => useReports.setState({ trail: null })} />
      </div>
      {memory && (
        <Card title={phraseOr('reports.memorySource', memory.source)} status={formatTime(memory.createdAt)}>
          {memory.quote && <p className="quote">{memory.quote}</p>}
          {memory.position && (
            <div>
              <ChapterLink position={memory.position} quote={memory.quote} />
            </div>
          )}
        </Card>
      )}
      {decisions.map((decision) => (
        <DecisionCard key={decision.id} decision={decision} />
      ))}
      {candidate && <CandidateCard candidate={candidate} />}
      {findings.length > 0 && (
        <Card title={t('reports.findings')} status={findings.length}>
          {findings.map(({ review, state, reason, ...remark }, at) => (
            <Remark
              key={at}
              by={review}
              {...remark}
              aside={dotted(agentName(review), phraseOr('reports.finding', state), reason)}
            />
          ))}
        </Card>
      )}
      {runs.map((run) => (
        <RunCard key={run.id} run={run} leadsOn={'runId' in of} />
      ))}
    </>
  )
}
