import { create } from 'zustand'
import type { Input } from '@shared/contract'
import type { Candidate } from '@shared/contract/drafts'
import type { Route } from '@shared/contract/providers'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useChapter } from '../chapter/open-chapter'

/** What a note is being written for. `keep` is how many of the draft's paragraphs stay. */
export type Noting =
  | { for: 'redraft'; draftId: string; keep: number }
  | { for: 'beat'; draftId: string; again: boolean }
  | { for: 'chapter'; draftId?: never; chapterId: string }

interface Steering {
  noting: Noting | null
  /** The chapters whose takes are shown side by side, whose caret is being helped, and whose series is being priced. */
  comparing: string | null
  helping: string | null
  pricing: string | null
}

export const useSteering = create<Steering>(() => ({ noting: null, comparing: null, helping: null, pricing: null }))

type Without<Method extends 'drafts.write' | 'drafts.writeBeat'> = Omit<Input<Method>, 'workId' | 'chapterId'>

/** The ways to start a draft, which is then shown as it comes. */
export function useDrafting() {
  const { ref, show } = useChapter()
  function start(request: () => Promise<unknown>, takes = 1): void {
    act(() => {
      show(null)
      useSteering.setState({ noting: null, comparing: takes > 1 ? ref.chapterId : null })
      return request()
    })
  }
  return {
    write: (how: Without<'drafts.write'> = {}) => start(() => call('drafts.write', { ...ref, ...how }), how.takes),
    writeBeat: (how: Without<'drafts.writeBeat'> = {}) => start(() => call('drafts.writeBeat', { ...ref, ...how })),
    expand: (candidateId: string) => start(() => call('drafts.expand', { ...ref, candidateId })),
    retry: (candidateId: string) => start(() => call('drafts.retry', { ...ref, candidateId })),
    /** An expansion is asked for again, and a draft that looped goes on in a new one. */
    goOn: ({ id, expands, failure }: Candidate, route?: Route) => {
      const request = () => call(expands ? 'drafts.retry' : 'drafts.continue', { ...ref, candidateId: id, route })
      if (expands || failure?.code === 'looping') start(request)
      else act(request)
    },
  }
}
