import './panel.css'
import type { ParseKeys } from 'i18next'
import { History, StickyNote, type LucideIcon } from 'lucide-react'
import { Tabs } from 'radix-ui'
import type { ComponentType } from 'react'
import { lazily } from '../../../app/lazily'
import { useTranslation } from '../../../i18n'
import { FailureBoundary } from '../../../ui/FailureBoundary'
import { CastTab } from '../../bible/CastTab'
import { showPanel, useLayout, type PanelTab } from '../../chapter/open-chapter'
import { ContextTab } from '../../context/ContextTab'
import { useFindings } from '../../review/findings'
import { ReviewTab } from '../../review/ReviewTab'
import { ThreadsTab } from '../../threads/ThreadsTab'
import { ScratchpadTab } from './ScratchpadTab'

export interface Tab {
  label: ParseKeys
  /** Shown instead of the label: the panel has room for only five labels. */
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

export function SidePanel() {
  const { t } = useTranslation()
  const tab = useLayout((layout) => layout.tab)
  const open = useFindings().filter(({ state }) => state === 'open').length
  const { Body } = tabs[tab]
  return (
    <Tabs.Root asChild value={tab} onValueChange={(chosen) => showPanel(chosen as PanelTab)}>
      <aside className="panel" aria-label={t('desk.panel')}>
        <Tabs.List className="tabs">
          {tabNames.map((each) => {
            const { label, Icon }: Tab = tabs[each]
            return (
              <Tabs.Trigger key={each} value={each} title={Icon && t(label)}>
                {Icon ? <Icon size={15} /> : t(label)}
                {each === 'review' && open > 0 && <sup> {open}</sup>}
              </Tabs.Trigger>
            )
          })}
        </Tabs.List>
        <Tabs.Content key={tab} value={tab} className="panel-body stack">
          <FailureBoundary>
            <Body />
          </FailureBoundary>
        </Tabs.Content>
      </aside>
    </Tabs.Root>
  )
}
