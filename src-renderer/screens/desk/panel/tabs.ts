import type { ParseKeys } from 'i18next'
import type { ComponentType } from 'react'
import { lazily } from '../../../app/lazily'
import { CastTab } from './CastTab'
import { ContextTab } from './ContextTab'
import { ReviewTab } from './ReviewTab'
import { ScratchpadTab } from './ScratchpadTab'
import { ThreadsTab } from './ThreadsTab'

/** The side panel's tabs, in order. Each body is inside `OpenChapterContext`. */
export const tabs = {
  review: { label: 'panel.review', Body: ReviewTab },
  talk: { label: 'talk.tab', Body: lazily(() => import('../steering/TalkTab'), 'TalkTab') },
  threads: { label: 'panel.threads', Body: ThreadsTab },
  context: { label: 'panel.context', Body: ContextTab },
  cast: { label: 'panel.cast', Body: CastTab },
  history: { label: 'panel.history', Body: lazily(() => import('./HistoryTab'), 'HistoryTab') },
  scratchpad: { label: 'panel.scratchpad', Body: ScratchpadTab },
} satisfies Record<string, { label: ParseKeys; Body: ComponentType }>

export type PanelTab = keyof typeof tabs

export const tabNames = Object.keys(tabs) as PanelTab[]
