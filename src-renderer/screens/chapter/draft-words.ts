import i18next from 'i18next'
import type { Candidate } from '@shared/contract/drafts'
import { countLength, type Language } from '@shared/prose/text'
import { formatLength } from '../../i18n'

/** A draft's name, such as "Draft 3". A chapter's drafts are numbered from the oldest. */
export const draftName = (drafts: readonly Candidate[], draftId: string): string =>
  i18next.t('draft.name', { number: drafts.findIndex(({ id }) => id === draftId) + 1 })

export const lengthOfText = (text: string, language: Language): string =>
  formatLength(countLength(text, language), language)
