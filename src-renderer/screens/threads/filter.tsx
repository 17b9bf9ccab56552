import type { Thread } from '@shared/contract/threads'
import { wordsOnly } from '@shared/prose/quotes'
import { setTyped, useTyped } from '../../app/kept'
import { useWork } from '../../app/open-work'
import { useTranslation } from '../../i18n'
import { Select } from '../../ui/Field'
import { SearchBox } from '../../ui/SearchBox'
import { useEntries } from '../memory/inputs'
import { isDue } from './due'

type Place = 'view' | 'panel'

const wordsOf = (
  { code, title, note, quote, payoff, steps, entityIds }: Thread,
  names: ReadonlyMap<string, string>,
): string =>
  wordsOnly(
    [
      code,
      title,
      note,
      quote,
      payoff,
      ...entityIds.map((id) => names.get(id)),
      ...steps.flatMap((step) => [step.note, step.quote]),
    ].join(''),
  )

const keyOf = (control: 'search' | 'filter', place: Place, workId: string) => `thread ${control} ${place} ${workId}`

/** Shows the whole board again, so that a thread which was just planted is on it. */
export function clearThreadFilter(place: Place, workId: string): void {
  setTyped(keyOf('search', place, workId), '')
  setTyped(keyOf('filter', place, workId), '')
}

/** The threads that the author has narrowed a board to, and the controls for that. `dueAt` is a position. */
export function useThreadFilter(place: Place, board: readonly Thread[], dueAt: number) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const { entries } = useEntries()
  const [search, setSearch] = useTyped(keyOf('search', place, workId))
  const [chosen, setFilter] = useTyped(keyOf('filter', place, workId))
  const linked = new Set(board.flatMap(({ entityIds }) => entityIds))
  const names = new Map(entries.filter(({ id }) => linked.has(id)).map(({ id, name }) => [id, name]))
  const filters: [string, string][] = [
    ['', t('threads.all')],
    ['due', t('threads.dueNow')],
    ['major', t('threads.major')],
    ['minor', t('threads.minor')],
    ...names,
  ]
  const filter = filters.some(([value]) => value === chosen) ? chosen : ''
  const words = search.split(/\s+/).map(wordsOnly).filter(Boolean)
  function hasWords(thread: Thread): boolean {
    const own = wordsOf(thread, names)
    return words.every((word) => own.includes(word))
  }
  const passes = (thread: Thread) =>
    !filter ||
    thread.importance === filter ||
    thread.entityIds.includes(filter) ||
    (filter === 'due' && isDue(thread, dueAt))
  return {
    shown: board.filter((thread) => passes(thread) && (words.length === 0 || hasWords(thread))),
    controls: (
      <>
        <SearchBox label={t('bible.search')} value={search} onChange={setSearch} />
        <Select label={t('threads.filter')} value={filter} options={filters} onChange={setFilter} />
      </>
    ),
  }
}
