import type { ParseKeys } from 'i18next'
import { History, StickyNote, type LucideIcon } from 'lucide-react'
import type { ComponentType } from 'react'
import { lazily } from '../../../app/lazily'
import { CastTab } from './CastTab'
import { ContextTab } from './ContextTab'
import { ReviewTab } from './ReviewTab'
import { ScratchpadTab } from './ScratchpadTab'
import { ThreadsTab } from './ThreadsTab'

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
  talk: { label: 'talk.tab', Body: lazily(() => import('../steering/TalkTab'), 'TalkTab') },
  threads: { label: 'panel.threads', Body: ThreadsTab },
  context: { label: 'panel.context', Body: ContextTab },
  cast: { label: 'panel.cast', Body: CastTab },
  history: { label: 'panel.history', Icon: History, Body: lazily(() => import('./HistoryTab'), 'HistoryTab') },
  scratchpad: { label: 'panel.scratchpad', Icon: StickyNote, Body: ScratchpadTab },
} satisfies Record<string, Tab>

export type PanelTab = keyof typeof tabs

export const tabNames = Object.keys(tabs) as PanelTab[]
