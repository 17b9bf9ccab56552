import { useState } from 'react'
import type { Checklist } from '@shared/contract/memory'
import { clip } from '@shared/prose/text'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Empty } from '../../ui/Empty'
import { Paged } from '../../ui/Paged'
import { keepingPrevious } from '../memory/as-of'
import { ChapterLink } from '../memory/Stamp'
import { ChecklistCard } from './ChecklistCard'
import { ProposalWords } from './ProposalWords'
import { nameOf } from './SuggestionWords'

/** What has been ruled on or has expired, and the checklists that are finished. */
export function Archive({ checklists }: { checklists: Checklist[] }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const [limit, setLimit] = useState(100)
  const { data: proposals } = useRead('proposals.archive', { workId, limit }, keepingPrevious)
  const { data: suggestions } = useRead('suggestions.archive', { workId, limit }, keepingPrevious)
  if (proposals?.length === 0 && suggestions?.length === 0 && checklists.length === 0)
    return <Empty title={t('inbox.noArchive')}>{t('inbox.noArchiveHint')}</Empty>
  return (
    <>
      <Paged items={checklists} size={5}>
        {(list) => <ChecklistCard key={list.fact.id} list={list} />}
      </Paged>
      <div className="card divided" hidden={!suggestions?.length}>
        {suggestions?.map(({ id, item, source, state }) => (
          <div key={id} className="proposal">
            <span className="spacer">
              {clip(nameOf(item), 200)}
              <small className="muted">{t(`suggestions.source.${source}`)}</small>
            </span>
            {state === 'declined' && (
              <Button kind="quiet" onClick={() => act(() => call('suggestions.reopen', { workId, ids: [id] }))}>
                {t('inbox.reopen')}
              </Button>
            )}
            <small className="tag">{t(state === 'confirmed' ? 'inbox.taken' : `inbox.state.${state}`)}</small>
          </div>
        ))}
      </div>
      <div className="card divided" hidden={!proposals?.length}>
        {proposals?.map((proposal) => (
          <div key={proposal.id} className="proposal">
            <ProposalWords proposal={proposal} />
            <small className="tag">{t(`inbox.state.${proposal.state}`)}</small>
            <ChapterLink position={proposal.position} quote={proposal.quote} />
          </div>
        ))}
      </div>
      {(proposals?.length === limit || suggestions?.length === limit) && (
        <Button onClick={() => setLimit(limit * 3)}>{t('inbox.older')}</Button>
      )}
    </>
  )
}
