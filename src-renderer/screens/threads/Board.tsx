import './threads.css'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Thread } from '@shared/contract/threads'
import { showView } from '../../app/navigation'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { Dot } from '../../ui/Card'
import { Empty } from '../../ui/Empty'
import { Paged } from '../../ui/Paged'
import { SearchBox } from '../../ui/SearchBox'
import { View } from '../../ui/View'
import { ChapterSlider, steady, useAsOf } from '../memory/as-of'
import { useEntries } from '../memory/inputs'
import { PlantButton } from './PlantButton'
import { isDue, ThreadCard, Timeline, toneOf } from './ThreadCard'
import { ThreadDialog } from './ThreadDialogs'

interface ViewProps {
  shown: Thread[]
  board: Thread[]
  now: number
}

const lanes = ['open', 'partial', 'overdue', 'closed'] as const
const dueFirst = (a: Thread, b: Thread) => (a.due?.to.position ?? 1e9) - (b.due?.to.position ?? 1e9)

function Lanes({ shown, board, now }: ViewProps) {
  const { t } = useTranslation()
  return (
    <div className="lanes">
      {lanes.map((lane) => {
        const threads = shown.filter(({ status }) => status === lane)
        return (
          <section key={lane} className="lane stack" aria-label={t(`threads.lane.${lane}`)}>
            <h2>
              {t(`threads.lane.${lane}`)} <span className="muted">{threads.length}</span>
            </h2>
            <Paged items={lane === 'closed' ? threads.reverse() : threads.sort(dueFirst)} size={15}>
              {(thread) => <ThreadCard key={thread.id} thread={thread} board={board} now={now} detailed />}
            </Paged>
          </section>
        )
      })}
    </div>
  )
}

/** All threads on one scale, from planting to payoff window. */
function Chart({ shown, board, now }: ViewProps) {
  const { t } = useTranslation()
  const { numberAt } = useWork()
  const [editing, setEditing] = useState<Thread>()
  const end = Math.max(1, now, ...shown.map(({ due }) => due?.to.position ?? 0))
  const stride = Math.ceil(end / 12)
  const ticks = Array.from({ length: Math.floor(end / stride) }, (_, at) => (at + 1) * stride)
  const left = (position: number) => ({ left: `${((position - 0.5) / end) * 100}%` })
  const openFirst = shown.toSorted((a, b) => Number(a.status === 'closed') - Number(b.status === 'closed'))
  return (
    <div className="view-body thread-chart">
      <div className="chart-row axis muted small">
        <span>{t('threads.legend')}</span>
        <div>
          {ticks.map((position) => (
            <span key={position} style={left(position)}>
              {numberAt(position)}
            </span>
          ))}
        </div>
      </div>
      <Paged items={openFirst} size={100}>
        {(thread) => (
          <button
            key={thread.id}
            className={`chart-row tone-${toneOf(thread, now)}`}
            onClick={() => setEditing(thread)}
          >
            <span className="row">
              <Dot tone={toneOf(thread, now)} />
              <span className="one-line">
                {thread.code} {thread.title}
              </span>
            </span>
            <div>
              <Timeline thread={thread} now={now} end={end} />
              <i className="now" style={left(now + 0.5)} />
            </div>
          </button>
        )}
      </Paged>
      {editing && <ThreadDialog thread={editing} board={board} now={now} onClose={() => setEditing(undefined)} />}
    </div>
  )
}

export function Board() {
  const { t } = useTranslation()
  const { position: now, input } = useAsOf()
  const { data: board } = useRead('threads.board', input, steady)
  const { entries } = useEntries()
  const [view, setView] = useState<'lanes' | 'chart'>('lanes')
  const [search, setSearch] = useState('')
  const [filter, setFilter] = useState('')
  const linked = new Set(board?.flatMap(({ entityIds }) => entityIds))
  const passes = (thread: Thread) =>
    !filter ||
    thread.importance === filter ||
    thread.entityIds.includes(filter) ||
    (filter === 'due' && isDue(thread, now + 1))
  const shown =
    board?.filter(
      (thread) =>
        passes(thread) &&
        `${thread.code} ${thread.title} ${thread.note}`.toLowerCase().includes(search.trim().toLowerCase()),
    ) ?? []
  const plantsAt = Math.max(1, now)
  const Shown = view === 'lanes' ? Lanes : Chart
  const filters = [
    ['', t('threads.all')],
    ['due', t('threads.dueNow')],
    ['major', t('threads.major')],
    ['minor', t('threads.minor')],
    ...entries.filter(({ id }) => linked.has(id)).map(({ id, name }) => [id, name]),
  ]

  return (
    <View
      label={t('views.threads')}
      value={view}
      onChange={setView}
      options={[
        ['lanes', t('threads.lanes')],
        ['chart', t('threads.chart')],
      ]}
      tools={
        <>
          <SearchBox label={t('bible.search')} value={search} onChange={setSearch} />
          <select
            className="input"
            aria-label={t('threads.filter')}
            value={filter}
            onChange={({ target }) => setFilter(target.value)}
          >
            {filters.map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
          {board && (
            <PlantButton board={board} now={plantsAt} onSaved={() => showView('threads', { asOf: plantsAt })} />
          )}
          <ChapterSlider />
        </>
      }
    >
      {board?.length === 0 ? (
        <Empty title={t('threads.empty')}>{t('threads.emptyHint')}</Empty>
      ) : (
        board && <Shown shown={shown} board={board} now={now} />
      )}
    </View>
  )
}
