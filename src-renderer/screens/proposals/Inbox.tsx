import { useState, type ReactNode } from 'react'
import { suggestionSources } from '@shared/contract/suggestions'
import { groupBy } from '@shared/group-by'
import { useWork } from '../../app/open-work'
import { useTranslation } from '../../i18n'
import { Empty } from '../../ui/Empty'
import { Paged } from '../../ui/Paged'
import { Section } from '../../ui/Section'
import { View } from '../../ui/View'
import { UnreadNotice } from '../memory/UnreadNotice'
import { Archive } from './Archive'
import { isOpen, useAwaiting } from './awaiting'
import { ChecklistCard } from './ChecklistCard'
import { Flagged } from './Flagged'
import { Suggestions } from './Suggestions'
import { WaitingProposals } from './WaitingProposals'

/** Where all that waits for the author in a work is listed and ruled on. */
export function Inbox() {
  const { t } = useTranslation()
  const { workId } = useWork()
  const { proposals, suggestions, flagged, checklists, count } = useAwaiting(workId)
  const [view, setView] = useState<'waiting' | 'archive'>('waiting')
  const section = <Item,>(name: 'checklists' | 'flagged', items: Item[], render: (item: Item) => ReactNode) =>
    items.length > 0 && (
      <Section landmark title={t(`inbox.${name}`)}>
        <Paged items={items} size={20}>
          {render}
        </Paged>
      </Section>
    )
  return (
    <View
      label={t('views.inbox')}
      value={view}
      onChange={setView}
      options={(['waiting', 'archive'] as const).map((each) => [each, t(`inbox.${each}`)])}
    >
      <div className="view-body">
        {view === 'archive' ? (
          <div className="view-column">
            <Archive checklists={checklists.filter((list) => !isOpen(list))} />
          </div>
        ) : (
          <div className="view-column">
            <UnreadNotice />
            {count === 0 && <Empty title={t('inbox.empty')}>{t('inbox.emptyHint')}</Empty>}
            {section('checklists', checklists.filter(isOpen), (list) => (
              <ChecklistCard key={list.fact.id} list={list} />
            ))}
            {section('flagged', [...groupBy(flagged, ({ position }) => position)], ([position, lines]) => (
              <Flagged key={position} position={position} lines={lines} />
            ))}
            {suggestions > 0 && (
              <Section landmark title={t('inbox.suggestions')}>
                <Suggestions sources={suggestionSources} />
              </Section>
            )}
            {proposals > 0 && <WaitingProposals />}
          </div>
        )}
      </div>
    </View>
  )
}
