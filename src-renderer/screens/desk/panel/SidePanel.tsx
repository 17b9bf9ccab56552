import './panel.css'
import { Tabs } from 'radix-ui'
import { useTranslation } from 'react-i18next'
import { Contained } from '../../../ui/Contained'
import { showPanel, useLayout, type PanelTab } from '../../chapter/open-chapter'
import { useFindings } from '../../review/review-findings'
import { tabNames, tabs, type Tab } from './tabs'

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
          <Contained>
            <Body />
          </Contained>
        </Tabs.Content>
      </aside>
    </Tabs.Root>
  )
}
