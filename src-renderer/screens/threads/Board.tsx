import './threads.css'
import { useState, type ComponentProps } from 'react'
import { useTranslation } from 'react-i18next'
import type { Thread } from '@shared/contract/threads'
import { showView } from '../../app/navigation'
import { useRead } from '../../app/queries'
import { Empty } from '../../ui/Empty'
import { Select } from '../../ui/Field'
import { Paged } from '../../ui/Paged'
import { SearchBox } from '../../ui/SearchBox'
import { View } from '../../ui/View'
import { ChapterSlider, keepingPrevious, useAsOf } from '../memory/as-of'
import { useEntries } from '../memory/inputs'
import { isDue } from './due'
import { ThreadCard } from './ThreadCard'
import { ThreadChart } from './ThreadChart'
import { PlantButton } from './ThreadDialogs'

const views = ['lanes', 'chart'] as const

const lanes = ['open', 'partial', 'overdue', 'closed'] as const
const dueFirst = (a: Thread, b: Thread) => (a.due?.to.position ?? 1e9) - (b.due?.to.position ?? 1e9)

function Lanes({ shown, board, now }: ComponentProps<typeof ThreadChart>) {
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

export function Board() {
  const { t } = useTranslation()
  const { position: now, input } = useAsOf()
  const { data: board } = useRead('threads.board', input, keepingPrevious)
  const { entries } = useEntries()
  const [view, setView] = useState<(typeof views)[number]>('lanes')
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
  const Shown = view === 'lanes' ? Lanes : ThreadChart
  const filters: [string, string][] = [
    ['', t('threads.all')],
    ['due', t('threads.dueNow')],
    ['major', t('threads.major')],
    ['minor', t('threads.minor')],
    ...entries.filter(({ id }) => linked.has(id)).map(({ id, name }): [string, string] => [id, name]),
  ]

  return (
    <View
      label={t('views.threads')}
      value={view}
      onChange={setView}
      options={views.map((each) => [each, t(`threads.${each}`)])}
      tools={
        <>
          <SearchBox label={t('bible.search')} value={search} onChange={setSearch} />
          <Select label={t('threads.filter')} value={filter} options={filters} onChange={setFilter} />
          {board && (
            <PlantButton board={board} now={plantsAt} onSaved={() => showView('threads', { asOf: plantsAt })} />
          )}
          <ChapterSlider />
        </>
      }
    >
      {board?.length === 0 && <Empty title={t('threads.empty')}>{t('threads.emptyHint')}</Empty>}
      {Boolean(board?.length) && shown.length === 0 && (
        <Empty title={t('bible.noMatch')}>{t('bible.noMatchHint')}</Empty>
      )}
      {board && shown.length > 0 && <Shown shown={shown} board={board} now={now} />}
    </View>
  )
}
