import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Checklist, MemoryLine } from '@shared/contract/memory'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { Button } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { Empty } from '../../ui/Empty'
import { Paged } from '../../ui/Paged'
import { View } from '../../ui/View'
import { changeFact } from '../bible/FactDialogs'
import { steady } from '../memory/as-of'
import { ChapterLink, QuoteLink, retract } from '../memory/Stamp'
import { Unread } from '../catch-up/Unread'
import { useHasModel } from '../settings/needs-model'
import { isOpen, useAwaiting } from './awaiting'
import { ProposalWords } from './ProposalWords'
import { WaitingProposals } from './WaitingProposals'

function Flagged({ line: { id, kind, text, state, position, quote } }: { line: MemoryLine }) {
  const { t } = useTranslation()
  const { workId, idAt, jumpTo } = useWork()
  const hasModel = useHasModel()
  function extractAgain(): void {
    jumpTo(position)
    act(() =>
      call('review.check', {
        workId,
        chapterId: idAt(position) ?? '',
        only: kind.startsWith('thread') ? 'threads' : 'extractor',
      }),
    )
  }
  return (
    <Card
      title={kind === 'digests' ? t('proposal.digest') : text}
      tone={state === 'stale' ? 'alert' : 'note'}
      status={<ChapterLink position={position} quote={quote} />}
    >
      <p className="quote">{quote ?? text}</p>
      <p className="muted small">
        {t(`inbox.why.${kind === 'digests' ? 'digest' : 'quote'}.${state === 'stale' ? 'stale' : 'check'}`)}
      </p>
      <div className="row">
        <Button onClick={() => act(() => call('memory.vouch', { workId, id }))}>{t('inbox.stillTrue')}</Button>
        {hasModel && <Button onClick={extractAgain}>{t('inbox.extract')}</Button>}
        <Button
          kind="quiet"
          onClick={() =>
            kind === 'facts' ? act(() => changeFact({ workId, factId: id, value: null })) : retract(workId, id)
          }
        >
          {t('bible.remove')}
        </Button>
      </div>
    </Card>
  )
}

function ChecklistCard({ list: { fact, items } }: { list: Checklist }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const tick = (ids: string[], done: boolean) =>
    act(() => Promise.all(ids.map((id) => call('checklists.tick', { workId, id, done }))))
  const open = items.filter(({ done }) => !done).map(({ id }) => id)
  return (
    <Card title={t('inbox.changed', { fact: fact.text })} status={`${items.length - open.length} / ${items.length}`}>
      {items.map(({ id, done, position, quote, state }) => (
        <div key={id} className="proposal">
          <input type="checkbox" aria-label={quote ?? ''} checked={done} onChange={() => tick([id], !done)} />
          <span className="spacer">
            <QuoteLink position={position} quote={quote} />
          </span>
          {state === 'stale' && <small className="tag">{t('review.fixed')}</small>}
          <ChapterLink position={position} quote={quote} />
        </div>
      ))}
      {open.length > 1 && (
        <div>
          <Button kind="quiet" onClick={() => tick(open, true)}>
            {t('inbox.allDone')}
          </Button>
        </div>
      )}
    </Card>
  )
}

function Archive({ checklists }: { checklists: Checklist[] }) {
  const { t } = useTranslation()
  const [limit, setLimit] = useState(100)
  const { data: proposals } = useRead('proposals.archive', { workId: useWork().workId, limit }, steady)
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
  const section = <Item,>(name: 'checklists' | 'flagged', items: Item[], render: (item: Item) => React.ReactNode) =>
    items.length > 0 && (
      <section className="stack" aria-label={t(`inbox.${name}`)}>
        <h2>{t(`inbox.${name}`)}</h2>
        <Paged items={items} size={20}>
          {render}
        </Paged>
      </section>
    )
  return (
    <View
      label={t('views.inbox')}
      value={view}
      onChange={setView}
      options={[
        ['waiting', t('inbox.waiting')],
        ['archive', t('inbox.archive')],
      ]}
    >
      <div className="view-body">
        {view === 'archive' ? (
          <div className="view-column">
            <Archive checklists={checklists.filter((list) => !isOpen(list))} />
          </div>
        ) : (
          <div className="view-column">
            <Unread />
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
