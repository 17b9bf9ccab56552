import type { Thread } from '@shared/contract/threads'
import { useTyped } from '../../app/kept'
import { useWork } from '../../app/open-work'
import { useTranslation } from '../../i18n'
import { Select } from '../../ui/Field'
import { SearchBox } from '../../ui/SearchBox'
import { useEntries } from '../memory/inputs'
import { isDue } from './due'

const wordsOf = ({ code, title, note, quote, payoff, steps }: Thread): string =>
  [code, title, note, quote, payoff, ...steps.flatMap((step) => [step.note, step.quote])].join('\n').toLowerCase()

/** The threads that the author has narrowed a board to, and the controls for that. `dueAt` is a position. */
export function useThreadFilter(place: 'view' | 'panel', board: readonly Thread[], dueAt: number) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const { entries } = useEntries()
  const [search, setSearch] = useTyped(`thread search ${place} ${workId}`)
  const [chosen, setFilter] = useTyped(`thread filter ${place} ${workId}`)
  const linked = new Set(board.flatMap(({ entityIds }) => entityIds))
  const filters: [string, string][] = [
    ['', t('threads.all')],
    ['due', t('threads.dueNow')],
    ['major', t('threads.major')],
    ['minor', t('threads.minor')],
    ...entries.filter(({ id }) => linked.has(id)).map(({ id, name }): [string, string] => [id, name]),
  ]
  const filter = filters.some(([value]) => value === chosen) ? chosen : ''
  const words = search.trim().toLowerCase()
  const passes = (thread: Thread) =>
    !filter ||
    thread.importance === filter ||
    thread.entityIds.includes(filter) ||
    (filter === 'due' && isDue(thread, dueAt))
  return {
    shown: board.filter((thread) => passes(thread) && (!words || wordsOf(thread).includes(words))),
    controls: (
      <>
        <SearchBox label={t('bible.search')} value={search} onChange={setSearch} />
        <Select label={t('threads.filter')} value={filter} options={filters} onChange={setFilter} />
      </>
    ),
  }
}
