import { useState } from 'react'
import type { FiledProposal } from '@shared/contract/proposals'
import { groupBy } from '@shared/group-by'
import { useAction } from '../../app/actions'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { Section } from '../../ui/Section'
import { Tick } from '../../ui/Tick'
import { keepingPrevious } from '../memory/as-of'
import { ChapterLink, StateTag } from '../memory/Stamp'
import { ConfirmLowRisk } from './ConfirmLowRisk'
import { ProposalWords } from './ProposalWords'
import { ReviseProposal } from './ReviseProposal'

function ProposalsCard({ title, proposals }: { title: string; proposals: FiledProposal[] }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const [ticks, setTicks] = useState<Record<string, boolean>>({})
  const [busy, run] = useAction()
  const chosen = proposals.filter(({ id, ticked }) => ticks[id] ?? ticked)
  const decide = (method: 'proposals.confirm' | 'proposals.decline') =>
    run(async () => {
      for (const [chapterId, own] of groupBy(chosen, (each) => each.chapterId))
        await call(method, { workId, chapterId, proposalIds: own.map(({ id }) => id) })
    })
  const tickAll = (on: boolean) => setTicks(Object.fromEntries(proposals.map(({ id }) => [id, on])))
  return (
    <Card title={title}>
      {proposals.map((proposal) => (
        <div key={proposal.id} className="proposal">
          <label className="proposal spacer">
            <input
              type="checkbox"
              checked={chosen.includes(proposal)}
              onChange={({ target }) => setTicks({ ...ticks, [proposal.id]: target.checked })}
            />
            <ProposalWords proposal={proposal} />
          </label>
          {proposal.reworded && <StateTag state="check" />}
          {proposal.stale ? (
            <StateTag state="stale" />
          ) : (
            <small className="tag">{t(`inbox.risk.${proposal.risk}`)}</small>
          )}
          <ChapterLink position={proposal.position} quote={proposal.quote} />
          <ReviseProposal chapterId={proposal.chapterId} proposal={proposal} />
        </div>
      ))}
      <div className="row">
        {proposals.length > 2 && (
          <Tick label={t('suggestions.all')} checked={chosen.length === proposals.length} onChange={tickAll} />
        )}
        <Button
          kind="primary"
          disabled={busy || chosen.length === 0 || chosen.some(({ stale }) => stale)}
          onClick={() => decide('proposals.confirm')}
        >
          {t('inbox.confirm')}
        </Button>
        <Button disabled={busy || chosen.length === 0} onClick={() => decide('proposals.decline')}>
          {t('suggestions.decline')}
        </Button>
      </div>
    </Card>
  )
}

/** Undecided proposals: those that join entries together, and the rest chapter by chapter. */
export function WaitingProposals() {
  const { t } = useTranslation()
  const { workId, nameAt } = useWork()
  const doubles = useRead('proposals.doubles', { workId }).data ?? []
  const [asked, setAsked] = useState({ chapters: 10, toLookAt: false })
  const { data: proposals = [] } = useRead('proposals.inbox', { workId, ...asked }, keepingPrevious)
  const waiting = useRead('proposals.waiting', { workId }).data
  const chapters = [...groupBy(proposals, ({ chapterId }) => chapterId)]
  return (
    <Section landmark title={t('inbox.proposals')}>
      <ConfirmLowRisk>
        {(asked.toLookAt || Boolean(waiting?.low && waiting.toLookAt)) && (
          <Tick
            label={t('catchUp.rest.onlyToLook')}
            checked={asked.toLookAt}
            onChange={(toLookAt) => setAsked({ ...asked, toLookAt })}
          />
        )}
      </ConfirmLowRisk>
      {doubles.length > 0 && <ProposalsCard title={t('inbox.doubles')} proposals={doubles} />}
      {chapters.map(([chapterId, own]) => {
        const others = own.filter(({ change }) => change.kind !== 'merge')
        return others[0] && <ProposalsCard key={chapterId} title={nameAt(others[0].position)} proposals={others} />
      })}
      {chapters.length === asked.chapters && (
        <Button kind="quiet" onClick={() => setAsked({ ...asked, chapters: asked.chapters * 2 })}>
          {t('catchUp.rest.moreChapters')}
        </Button>
      )}
    </Section>
  )
}
