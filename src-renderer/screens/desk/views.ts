import type { ParseKeys } from 'i18next'
import type { ComponentType } from 'react'
import { lazily } from '../../app/lazily'
import { Inbox } from '../inbox/Inbox'
import { WaitingCount } from '../outline/WaitingCount'
import { Board } from '../threads/Board'
import { InboxCount } from './InboxCount'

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
  outline: {
    label: 'outline.title',
    Screen: lazily(() => import('../outline/Outline'), 'Outline'),
    Badge: WaitingCount,
  },
  bible: { label: 'views.bible', Screen: lazily(() => import('../bible/Bible'), 'Bible') },
  threads: { label: 'views.threads', Screen: Board },
  serial: { label: 'serial.title', Screen: lazily(() => import('../serial/Serial'), 'Serial') },
  craft: { label: 'craft.title', Screen: lazily(() => import('../craft/Craft'), 'Craft') },
  inbox: { label: 'views.inbox', Screen: Inbox, Badge: InboxCount },
  ledger: { label: 'ledger.title', Screen: lazily(() => import('../ledger/Ledger'), 'Ledger') },
  catchUp: { label: 'catchUp.title', Screen: lazily(() => import('../catch-up/CatchUp'), 'CatchUp'), unlisted: true },
} satisfies Record<string, View>

export type ViewName = keyof typeof views
