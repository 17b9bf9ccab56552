import { X } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { TrailOf } from '@shared/contract/ledger'
import { useWork } from '../../app/open-work'
import { useReadOrThrow } from '../../app/queries'
import { formatTime, useTranslation } from '../../i18n'
import { reportPhrases } from '../../i18n/reports'
import { Button } from '../../ui/Button'
import { Dot } from '../../ui/Card'
import { Empty } from '../../ui/Empty'
import { Select } from '../../ui/Field'
import { dotted } from '../../ui/words'
import { JobCard } from '../jobs/OpenJobs'
import { useReports } from '../links/to-reports'
import { ChapterField } from '../memory/ChapterField'
import { describeCost } from '../models/amounts'
import { actionName, phraseOr } from '../models/run-words'

function usePage() {
  const [limit, setLimit] = useState(50)
  return { input: { workId: useWork().workId, limit }, limit, more: () => setLimit(Math.min(limit * 3, 5000)) }
}

interface ListProps<Item> {
  name: 'runs' | 'candidates' | 'decisions' | 'audit' | 'jobs'
  items: Item[] | undefined
  page: ReturnType<typeof usePage>
  /** Controls that narrow it, and whether any does. */
  filters?: ReactNode
  narrowed?: boolean
  children: (item: Item) => ReactNode
}

function List<Item>({ name, items, page, filters, narrowed, children }: ListProps<Item>) {
  const { t } = useTranslation()
  const about = t(`reports.about.${name}`)
  if (items?.length === 0 && !narrowed) return <Empty title={t(`reports.none.${name}`)}>{about}</Empty>
  return (
    <>
      <div className="row list-filters" hidden={!items}>
        <p className="muted spacer">{about}</p>
        {filters}
      </div>
      {items?.length === 0 && <p className="empty">{t('reports.noneLike')}</p>}
      <div className={name === 'jobs' ? 'stack' : 'card lines'} hidden={!items?.length}>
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
  const chosen = useReports(({ trail }) => JSON.stringify(trail?.of) === JSON.stringify(of))
  return (
    <button
      type="button"
      className="row"
      aria-pressed={chosen}
      onClick={() => useReports.setState({ trail: { workId, of } })}
    >
      <span className="place one-line">{position && nameAt(position)}</span>
      {children}
      <small className="muted time">{formatTime(at)}</small>
    </button>
  )
}

const triggers = Object.keys(reportPhrases.reports.trigger)

export function Runs() {
  const { t } = useTranslation()
  const [page, filter] = [usePage(), useReports((place) => place.filter)]
  const runs = useReadOrThrow('ledger.runs', { ...page.input, ...filter })
  const { workId, idAt, positionOf } = useWork()
  const total = describeCost(useReadOrThrow('ledger.cost', { workId, ...filter }))
  const position = positionOf(filter.chapterId)
  const chosen = filter.day ?? filter.model
  const filters = (
    <>
      {total && <strong>{t('reports.inAll', { cost: total })}</strong>}
      {chosen && (
        <Button icon={X} onClick={() => useReports.setState({ filter: {} })}>
          {chosen}
        </Button>
      )}
      <ChapterField
        label={t('reports.ofChapter')}
        start={t('reports.allChapters')}
        position={position}
        onChange={(at) => useReports.setState({ filter: { ...filter, chapterId: idAt(at) ?? undefined } })}
      />
      <Select
        label={t('reports.kind')}
        value={filter.trigger ?? ''}
        options={[
          ['', t('reports.allKinds')],
          ...triggers.map((each) => [each, phraseOr('reports.trigger', each)] as const),
        ]}
        onChange={(trigger) => useReports.setState({ filter: { ...filter, trigger: trigger || undefined } })}
      />
    </>
  )
  return (
    <List
      name="runs"
      items={runs}
      page={page}
      filters={filters}
      narrowed={Boolean(chosen ?? filter.trigger ?? filter.chapterId)}
    >
      {({ id, trigger, position, state, startedAt, calls, cost }) => (
        <Line key={id} of={{ runId: id }} position={position} at={startedAt}>
          <Dot
            tone={state === 'completed' ? 'good' : state === 'failed' ? 'alert' : 'plain'}
            look={state === 'running' ? 'working' : ''}
          />
          <span className="spacer one-line">
            {phraseOr('reports.trigger', trigger)}{' '}
            <span className="muted">
              {dotted(
                state !== 'completed' && t(`reports.state.${state}`),
                calls > 0 && t('reports.calls', { count: calls }),
              )}
            </span>
          </span>
          <span>{describeCost(cost)}</span>
        </Line>
      )}
    </List>
  )
}

export function Candidates() {
  const page = usePage()
  return (
    <List name="candidates" items={useReadOrThrow('ledger.candidates', page.input)} page={page}>
      {({ id, position, source, purpose, state, excerpt, createdAt }) => (
        <Line key={id} of={{ candidateId: id }} position={position} at={createdAt}>
          <small className="tag">{phraseOr('reports.source', purpose === 'evaluation' ? purpose : source)}</small>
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
    <List name="decisions" items={useReadOrThrow('ledger.decisions', page.input)} page={page}>
      {({ id, kind, position, subject, proposals, rationale, createdAt }) => (
        <Line key={id} of={{ decisionId: id }} position={position} at={createdAt}>
          <span className="fate">{t(`reports.decision.${kind}`)}</span>
          <span className="spacer one-line muted">
            {dotted(proposals > 1 && t('reports.proposals', { count: proposals }), rationale, subject)}
          </span>
        </Line>
      )}
    </List>
  )
}

export function Audit() {
  const page = usePage()
  return (
    <List name="audit" items={useReadOrThrow('ledger.audit', page.input)} page={page}>
      {({ id, actor, action, detail, createdAt }) => (
        <details key={id}>
          <summary className="row">
            <span className="place">{phraseOr('reports.actor', actor)}</span>
            <span className="spacer one-line">{actionName(action)}</span>
            <small className="muted time">{formatTime(createdAt)}</small>
          </summary>
          <pre>{JSON.stringify({ action, ...detail }, null, 2)}</pre>
        </details>
      )}
    </List>
  )
}

export function JobList() {
  const page = usePage()
  return (
    <List name="jobs" items={useReadOrThrow('ledger.jobs', page.input)} page={page}>
      {(job) => <JobCard key={job.id} job={job} />}
    </List>
  )
}
