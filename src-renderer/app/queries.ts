import {
  keepPreviousData,
  QueryClient,
  useQuery,
  type UseQueryOptions,
  type UseQueryResult,
} from '@tanstack/react-query'
import { contract, type Change, type Input, type MethodName, type Output } from '@shared/contract'
import type { Method } from '@shared/contract/method'
import { bridge, call } from './bridge'
import { useConnection } from './http-bridge'
import { together } from './together'

/** Results stay fresh until an event says otherwise, and the app is never "offline": it is on this machine. */
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { staleTime: Infinity, retry: false, networkMode: 'always', refetchOnWindowFocus: false },
  },
})

function outdates({ topic, workId, chapterId }: Change, [method, input]: readonly unknown[]): boolean {
  const asked = input as Partial<Change>
  const overlaps = (changed?: string, wanted?: string) => !changed || !wanted || changed === wanted
  const { watches, watchesBook }: Method = contract[method as MethodName]
  if (!overlaps(workId, asked.workId)) return false
  return watchesBook.includes(topic) || (watches.includes(topic) && overlaps(chapterId, asked.chapterId))
}

function refresh(changes: readonly Change[]): void {
  const predicate = ({ queryKey }: { queryKey: readonly unknown[] }) =>
    changes.some((change) => outdates(change, queryKey))
  // A first fetch that is still under way may have read too early, and invalidating alone would not restart it.
  void queryClient.cancelQueries({ predicate }).then(() => queryClient.invalidateQueries({ predicate }))
}

/** Changes that typing itself causes. Their results are read again once typing pauses, and so never delay a key. */
const followsTyping = ({ topic }: Change): boolean => ['text', 'mentions', 'output'].includes(topic)
const pauseMs = 400
const held: Change[] = []
let typing: number | undefined

window.addEventListener('input', ({ target }) => {
  if (!(target instanceof HTMLElement && target.isContentEditable)) return
  clearTimeout(typing)
  typing = window.setTimeout(() => {
    typing = undefined
    if (held.length > 0) refresh(held.splice(0))
  }, pauseMs)
})

bridge.subscribe((event) => {
  if (event.type !== 'changed') return
  if (typing) held.push(...event.changes.filter(followsTyping))
  refresh(typing ? event.changes.filter((change) => !followsTyping(change)) : event.changes)
})

useConnection.subscribe(({ ended }) => ended || void queryClient.invalidateQueries())

/**
 * How long an unused result for one chapter is kept. With the usual five minutes, paging through a book would pile them
 * up.
 */
const chapterReadsKeptMs = 3000

type Options<Name extends MethodName> = Pick<
  UseQueryOptions<Output<Name>>,
  'gcTime' | 'enabled' | 'placeholderData' | 'select'
>

/** Asks for a result that is about to be used, so that the main process works on it while the screen is drawn. */
export function readAhead<Name extends MethodName>(method: Name, input: Input<Name>, options?: Options<Name>) {
  const { chapterId, chapterIds, asOf } = input as Record<string, unknown>
  const gcTime = (chapterId ?? chapterIds ?? asOf) ? chapterReadsKeptMs : undefined
  const query = {
    queryKey: [method, input],
    queryFn: () => together(() => call(method, input)),
    gcTime,
    ...options,
  }
  if (query.enabled !== false && !queryClient.getQueryState(query.queryKey))
    queryClient.query(query).catch(() => undefined)
  return query
}

/** The result of a method, kept current by the app's events. */
export const useRead = <Name extends MethodName>(
  method: Name,
  input: Input<Name>,
  options?: Options<Name>,
): UseQueryResult<Output<Name>> => useQuery(readAhead(method, input, options))

/** For a result that a change has outdated, though its method does not watch for such changes. */
export function readAgain(method: MethodName): void {
  void queryClient.invalidateQueries({ queryKey: [method] })
}

/** Changes a result that the window holds, without asking the app again. Does nothing if it holds none. */
export function patchRead<Name extends MethodName>(
  method: Name,
  input: Input<Name>,
  patch: (old: Output<Name>) => Output<Name>,
): void {
  queryClient.setQueryData<Output<Name>>([method, input], (old) => (old === undefined ? old : patch(old)))
}

/** Like `useRead`, but throws a failure to the nearest `FailureBoundary`, and forgets the result on unmounting. */
export function useReadOrThrow<Name extends MethodName>(method: Name, input: Input<Name>): Output<Name> | undefined {
  const { data, error } = useRead(method, input, { placeholderData: keepPreviousData, gcTime: 0 })
  if (error) throw error
  return data
}
