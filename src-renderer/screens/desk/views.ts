import type { ParseKeys } from 'i18next'
import type { ComponentType } from 'react'
import { lazily } from '../../app/lazily'
import type { ViewName } from '../../app/navigation'
import { WaitingCount } from '../planning/WaitingCount'
import { Inbox } from '../proposals/Inbox'
import { InboxCount } from '../proposals/InboxCount'
import { Board } from '../threads/Board'

export interface View {
  label: ParseKeys
  /** Fills the desk, inside `OpenWorkContext`. Writing has none: it is the desk itself. */
  Screen?: ComponentType
  /** Shown after the label. */
  Badge?: ComponentType
  /** Left out of the top bar: the palette and links lead to it. */
  unlisted?: boolean
}

/** The parts of a work, in the order of the top bar. */
export const views = {
  write: { label: 'views.write' },
  planning: {
    label: 'planning.title',
    Screen: lazily(() => import('../planning/Planning'), 'Planning'),
    Badge: WaitingCount,
  },
  bible: { label: 'views.bible', Screen: lazily(() => import('../bible/Bible'), 'Bible') },
  threads: { label: 'views.threads', Screen: Board },
  serial: { label: 'serial.title', Screen: lazily(() => import('../serial/Serial'), 'Serial') },
  craft: { label: 'craft.title', Screen: lazily(() => import('../review/craft/Craft'), 'Craft') },
  inbox: { label: 'views.inbox', Screen: Inbox, Badge: InboxCount },
  reports: { label: 'reports.title', Screen: lazily(() => import('../reports/Reports'), 'Reports') },
  catchUp: { label: 'catchUp.title', Screen: lazily(() => import('../catch-up/CatchUp'), 'CatchUp'), unlisted: true },
} satisfies Record<ViewName, View>
