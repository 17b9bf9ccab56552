import './panel.css'
import { Tabs } from 'radix-ui'
import { useTranslation } from 'react-i18next'
import { panelTabs, showPanel, useChapter, useLayout, type PanelTab } from '../desk-state'
import { CastTab } from './CastTab'
import { ContextTab } from './ContextTab'
import { HistoryTab } from './HistoryTab'
import { ReviewTab } from './ReviewTab'
import { ThreadsTab } from './ThreadsTab'

const views = { review: ReviewTab, threads: ThreadsTab, context: ContextTab, cast: CastTab, history: HistoryTab }

export function SidePanel() {
  const { t } = useTranslation()
  const tab = useLayout((layout) => layout.tab)
  const open = useChapter().report?.findings.filter(({ state }) => state === 'open').length
  const View = views[tab]
  return (
    <Tabs.Root asChild value={tab} onValueChange={(chosen) => showPanel(chosen as PanelTab)}>
      <aside className="panel" aria-label={t('desk.panel')}>
        <Tabs.List className="tabs">
          {panelTabs.map((each) => (
            <Tabs.Trigger key={each} value={each}>
              {t(`panel.${each}`)}
              {each === 'review' && open ? ` ${open}` : ''}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <Tabs.Content key={tab} value={tab} className="panel-body stack">
          <View />
        </Tabs.Content>
      </aside>
    </Tabs.Root>
  )
}
