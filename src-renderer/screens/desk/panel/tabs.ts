import type { ParseKeys } from 'i18next'
import { History, StickyNote, type LucideIcon } from 'lucide-react'
import type { ComponentType } from 'react'
import { lazily } from '../../../app/lazily'
import { CastTab } from '../../bible/CastTab'
import type { PanelTab } from '../../chapter/open-chapter'
import { ContextTab } from '../../context/ContextTab'
import { ReviewTab } from '../../review/ReviewTab'
import { ThreadsTab } from '../../threads/ThreadsTab'
import { ScratchpadTab } from './ScratchpadTab'

export interface Tab {
  label: ParseKeys
  /** Stands in the label's place: the panel has room for five words. */
  Icon?: LucideIcon
  /** Inside `OpenChapterContext`. */
  Body: ComponentType
}

/** The side panel's tabs, in order. */
export const tabs = {
  review: { label: 'panel.review', Body: ReviewTab },
  talk: { label: 'talk.tab', Body: lazily(() => import('../../drafting/TalkTab'), 'TalkTab') },
  threads: { label: 'panel.threads', Body: ThreadsTab },
  context: { label: 'panel.context', Body: ContextTab },
  cast: { label: 'panel.cast', Body: CastTab },
  history: {
    label: 'panel.history',
    Icon: History,
    Body: lazily(() => import('../../editing/history/HistoryTab'), 'HistoryTab'),
  },
  scratchpad: { label: 'panel.scratchpad', Icon: StickyNote, Body: ScratchpadTab },
} satisfies Record<PanelTab, Tab>

export const tabNames = Object.keys(tabs) as PanelTab[]
