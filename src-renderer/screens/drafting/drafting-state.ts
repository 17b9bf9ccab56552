import { create } from 'zustand'
import type { Input } from '@shared/contract'
import type { Candidate } from '@shared/contract/drafts'
import type { Route } from '@shared/contract/providers'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useTranslation } from '../../i18n'
import { useChapter } from '../chapter/open-chapter'
import { offerModel } from '../models/needs-model'

/** What a note is being written for. `keep` is how many of the draft's paragraphs stay. */
export type NoteTarget =
  | { for: 'redraft'; draftId: string; keep: number }
  | { for: 'beat'; draftId: string; again: boolean }
  | { for: 'chapter'; draftId?: never; chapterId: string }

interface DraftingForms {
  noteTarget: NoteTarget | null
  /**
   * The id of the chapter in which each is open: drafts side by side, the form for help at the caret, the series
   * dialog, the dialog for a web chat.
   */
  comparingIn: string | null
  helpFormIn: string | null
  seriesDialogIn: string | null
  webChatIn: string | null
}

/** Which of drafting's forms are open. Each names its chapter or draft, and so shows nowhere else. */
export const useDraftingForms = create<DraftingForms>(() => ({
  noteTarget: null,
  comparingIn: null,
  helpFormIn: null,
  seriesDialogIn: null,
  webChatIn: null,
}))

type Without<Method extends 'drafts.write' | 'drafts.writeBeat'> = Omit<Input<Method>, 'workId' | 'chapterId'>

/** The ways to start a draft, which is then shown as it comes. */
export function useDrafting() {
  const { ref, show } = useChapter()
  function start(request: () => Promise<unknown>, takes = 1): void {
    act(() => {
      show(null)
      useDraftingForms.setState({ noteTarget: null, comparingIn: takes > 1 ? ref.chapterId : null })
      return request()
    })
  }
  return {
    write: (how: Without<'drafts.write'> = {}) => start(() => call('drafts.write', { ...ref, ...how }), how.takes),
    writeBeat: (how: Without<'drafts.writeBeat'> = {}) => start(() => call('drafts.writeBeat', { ...ref, ...how })),
    expand: (candidateId: string) => start(() => call('drafts.expand', { ...ref, candidateId })),
    retry: (candidateId: string) => start(() => call('drafts.retry', { ...ref, candidateId })),
    /**
     * Continues a draft that broke off. An expansion is retried instead, and a draft that looped continues as a new
     * draft.
     */
    goOn: ({ id, expands, failure }: Candidate, route?: Route) => {
      const request = () => call(expands ? 'drafts.retry' : 'drafts.continue', { ...ref, candidateId: id, route })
      if (expands || failure?.code === 'looping') start(request)
      else act(request)
    },
  }
}

/** Wraps an action so that, with no model set up, it offers to add one. */
export function useWithModel(): (action: () => void) => () => void {
  const { t } = useTranslation()
  const { hasModel } = useChapter()
  // Before the providers are read the action goes ahead, and fails in plain words if there is none.
  return (action) => () => (hasModel === false ? offerModel(t('app.needsModel')) : action())
}
