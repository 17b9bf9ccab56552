import { useState, type ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Checklist } from '@shared/contract/memory'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { Button } from '../../ui/Button'
import { Empty } from '../../ui/Empty'
import { Paged } from '../../ui/Paged'
import { Section } from '../../ui/Section'
import { View } from '../../ui/View'
import { keepingPrevious } from '../memory/as-of'
import { ChapterLink } from '../memory/Stamp'
import { UnreadNotice } from '../memory/UnreadNotice'
import { isOpen, useAwaiting } from './awaiting'
import { ChecklistCard } from './ChecklistCard'
import { Flagged } from './Flagged'
import { ProposalWords } from './ProposalWords'
import { WaitingProposals } from './WaitingProposals'

function Archive({ checklists }: { checklists: Checklist[] }) {
  const { t } = useTranslation()
  const [limit, setLimit] = useState(100)
  const { data: proposals } = useRead('proposals.archive', { workId: useWork().workId, limit }, keepingPrevious)
  if (proposals?.length === 0 && checklists.length === 0)
    return <Empty title={t('inbox.noArchive')}>{t('inbox.noArchiveHint')}</Empty>
  return (
    <>
      <Paged items={checklists} size={5}>
        {(list) => <ChecklistCard key={list.fact.id} list={list} />}
      </Paged>
      <div className="card divided" hidden={!proposals?.length}>
        {proposals?.map((proposal) => (
          <div key={proposal.id} className="proposal">
            <ProposalWords proposal={proposal} />
            <small className="tag">{t(`inbox.state.${proposal.state}`)}</small>
            <ChapterLink position={proposal.position} quote={proposal.quote} />
          </div>
        ))}
      </div>
      {proposals?.length === limit && <Button onClick={() => setLimit(limit * 3)}>{t('inbox.older')}</Button>}
    </>
  )
}

export function Inbox() {
  const { t } = useTranslation()
  const { workId } = useWork()
  const { proposals, flagged, checklists, count } = useAwaiting(workId)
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
            {section('flagged', flagged, (line) => (
              <Flagged key={line.id} line={line} />
            ))}
            {proposals > 0 && <WaitingProposals />}
          </div>
        )}
      </div>
    </View>
  )
}
