import { useState, type ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { TrailOf } from '@shared/contract/ledger'
import { useWork } from '../../app/open-work'
import { formatTime } from '../../i18n'
import { Button } from '../../ui/Button'
import { Dot } from '../../ui/Card'
import { Empty } from '../../ui/Empty'
import { JobCard } from '../jobs/OpenJobs'
import { describeCost } from '../settings/amounts'
import { useLedger } from './place'
import { useEntry } from './reading'
import { phraseOr } from './words'

function usePage() {
  const [limit, setLimit] = useState(50)
  return { input: { workId: useWork().workId, limit }, limit, more: () => setLimit(Math.min(limit * 3, 5000)) }
}

interface ListProps<Item> {
  name: 'runs' | 'candidates' | 'decisions' | 'audit' | 'jobs'
  items: Item[] | undefined
  page: ReturnType<typeof usePage>
  children: (item: Item) => ReactNode
}

function List<Item>({ name, items, page, children }: ListProps<Item>) {
  const { t } = useTranslation()
  if (items?.length === 0) return <Empty title={t('ledger.noData')}>{t(`ledger.empty.${name}`)}</Empty>
  return (
    <>
      <div className={name === 'jobs' ? 'stack' : 'card lines'} hidden={!items}>
        {items?.map(children)}
      </div>
      {items?.length === page.limit && page.limit < 5000 && <Button onClick={page.more}>{t('inbox.older')}</Button>}
    </>
  )
}

interface LineProps {
  of: TrailOf
  position: number | null
  at: string
  children: ReactNode
}

/** A row that opens its trail. */
function Line({ of, position, at, children }: LineProps) {
  const { workId, nameAt } = useWork()
  const chosen = useLedger(({ trail }) => JSON.stringify(trail?.of) === JSON.stringify(of))
  return (
    <button
      type="button"
      className="row"
      aria-pressed={chosen}
      onClick={() => useLedger.setState({ trail: { workId, of } })}
    >
      <span className="place one-line">{position && nameAt(position)}</span>
      {children}
      <small className="muted time">{formatTime(at)}</small>
    </button>
  )
}

const triggers = ['draft', 'check', 'accept', 'rewrite', 'talk', 'parse', 'scan', 'plan', 'skill', 'evaluation']

export function Runs() {
  const { t } = useTranslation()
  const [page, filter] = [usePage(), useLedger((place) => place.filter)]
  const runs = useEntry('ledger.runs', { ...page.input, ...filter })
  const narrowed = filter.day ?? filter.model
  return (
    <>
      <div className="row">
        <select
          className="input narrow"
          aria-label={t('ledger.kind')}
          value={filter.trigger ?? ''}
          onChange={({ target }) => useLedger.setState({ filter: { ...filter, trigger: target.value || undefined } })}
        >
          <option value="">{t('ledger.allKinds')}</option>
          {triggers.map((each) => (
            <option key={each} value={each}>
              {phraseOr('ledger.trigger', each)}
            </option>
          ))}
        </select>
        {narrowed && <Button onClick={() => useLedger.setState({ filter: {} })}>{narrowed} ×</Button>}
      </div>
      <List name="runs" items={runs} page={page}>
        {({ id, trigger, position, state, startedAt, calls, cost }) => (
          <Line key={id} of={{ runId: id }} position={position} at={startedAt}>
            <Dot
              tone={state === 'completed' ? 'good' : state === 'failed' ? 'alert' : 'plain'}
              look={state === 'running' ? 'working' : ''}
            />
            <span className="spacer one-line">
              {phraseOr('ledger.trigger', trigger)}{' '}
              <span className="muted">
                {[state !== 'completed' && t(`ledger.state.${state}`), calls > 0 && t('ledger.calls', { count: calls })]
                  .filter(Boolean)
                  .join(' · ')}
              </span>
            </span>
            <span>{describeCost(cost)}</span>
          </Line>
        )}
      </List>
    </>
  )
}

export function Candidates() {
  const page = usePage()
  return (
    <List name="candidates" items={useEntry('ledger.candidates', page.input)} page={page}>
      {({ id, position, source, purpose, state, excerpt, createdAt }) => (
        <Line key={id} of={{ candidateId: id }} position={position} at={createdAt}>
          <small className="tag">{phraseOr('ledger.source', purpose === 'evaluation' ? purpose : source)}</small>
          <span className="spacer one-line muted">{excerpt}</span>
          <span className="fate">{purpose !== 'evaluation' && phraseOr('draft.state', state)}</span>
        </Line>
      )}
    </List>
  )
}

export function Decisions() {
  const { t } = useTranslation()
  const page = usePage()
  return (
    <List name="decisions" items={useEntry('ledger.decisions', page.input)} page={page}>
      {({ id, kind, position, rationale, createdAt }) => (
        <Line key={id} of={{ decisionId: id }} position={position} at={createdAt}>
          <span className="fate">{t(`ledger.decision.${kind}`)}</span>
          <span className="spacer one-line muted">{rationale}</span>
        </Line>
      )}
    </List>
  )
}

export function Audit() {
  const page = usePage()
  return (
    <List name="audit" items={useEntry('ledger.audit', page.input)} page={page}>
      {({ id, actor, action, detail, createdAt }) => (
        <details key={id}>
          <summary className="row">
            <span className="place">{phraseOr('ledger.actor', actor)}</span>
            <span className="spacer one-line">
              {phraseOr('ledger.subject', action.split('.', 1).join(''))} <code className="muted">{action}</code>
            </span>
            <small className="muted time">{formatTime(createdAt)}</small>
          </summary>
          <pre>{JSON.stringify(detail, null, 2)}</pre>
        </details>
      )}
    </List>
  )
}

export function JobList() {
  const page = usePage()
  return (
    <List name="jobs" items={useEntry('ledger.jobs', page.input)} page={page}>
      {(job) => <JobCard key={job.id} job={job} />}
    </List>
  )
}
