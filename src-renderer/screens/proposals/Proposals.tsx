import { Check } from 'lucide-react'
import { useState } from 'react'
import { needsDecision, type Proposal } from '@shared/contract/proposals'
import { act, showFailure } from '../../app/actions'
import { call } from '../../app/bridge'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { useChapter } from '../chapter/open-chapter'
import { ProposalWords } from './ProposalWords'
import { ReviseProposal } from './ReviseProposal'

/** Before the accept, an answer is a tick. After it, it is carried out at once. */
function useAnswer({ id: proposalId }: Proposal) {
  const { ref, report } = useChapter()
  const accepted = report?.state === 'accepted'
  const answer = (yes: boolean) =>
    accepted
      ? call(yes ? 'proposals.confirm' : 'proposals.decline', { ...ref, proposalIds: [proposalId] })
      : call('proposals.tick', { ...ref, proposalId, ticked: yes })
  return { accepted, answer, chapterId: ref.chapterId }
}

function Decision({ proposal }: { proposal: Proposal }) {
  const { t } = useTranslation()
  const { accepted, answer, chapterId } = useAnswer(proposal)
  const button = (yes: boolean) => {
    const chosen = !accepted && proposal.settled && proposal.ticked === yes
    return (
      <Button
        kind={chosen ? 'primary' : 'plain'}
        aria-pressed={accepted ? undefined : chosen}
        onClick={() => act(() => answer(yes))}
      >
        {t(yes ? 'proposal.remember' : 'proposal.no')}
      </Button>
    )
  }
  return (
    <div className="card">
      <div className="proposal">
        <ProposalWords proposal={proposal} />
        <ReviseProposal chapterId={chapterId} proposal={proposal} />
      </div>
      {proposal.risk !== 'high' && <p className="quote">{proposal.quote}</p>}
      <div className="row">
        {button(true)}
        {button(false)}
      </div>
    </div>
  )
}

function Routine({ proposal }: { proposal: Proposal }) {
  const { t } = useTranslation()
  const { accepted, answer, chapterId } = useAnswer(proposal)
  /** Shown while the stored tick is still the one that it was made over. */
  const [chosen, setChosen] = useState<{ now: boolean; over: Proposal }>()
  function tick(now: boolean): void {
    setChosen({ now, over: proposal })
    answer(now).catch((error: unknown) => {
      setChosen(undefined)
      showFailure(error)
    })
  }
  return (
    <div className="proposal">
      <label className="proposal spacer">
        {!accepted && (
          <input
            type="checkbox"
            checked={chosen?.over === proposal ? chosen.now : proposal.ticked}
            onChange={({ target }) => tick(target.checked)}
          />
        )}
        <ProposalWords proposal={proposal} />
      </label>
      {accepted && <Button onClick={() => act(() => answer(true))}>{t('proposal.remember')}</Button>}
      <ReviseProposal chapterId={chapterId} proposal={proposal} />
    </div>
  )
}

const isPending = ({ state }: Proposal): boolean => state === 'pending'

/** The payoffs, deaths and conflicts that a check has read. None is settled until the author answers it. */
export function Decisions() {
  const { t } = useTranslation()
  const grave = useChapter().report?.proposals.filter((each) => isPending(each) && needsDecision(each)) ?? []
  return (
    grave.length > 0 && (
      <section className="stack" aria-label={t('proposal.toDecide')}>
        <h2>{t('proposal.toDecide')}</h2>
        {grave.map((each) => (
          <Decision key={each.id} proposal={each} />
        ))}
      </section>
    )
  )
}

/** The rest of what a check has read, and what has been remembered, each folded under one line. */
export function Proposals() {
  const { t } = useTranslation()
  const { report } = useChapter()
  const routine = report?.proposals.filter((each) => isPending(each) && !needsDecision(each)) ?? []
  const confirmed = report?.proposals.filter(({ state }) => state === 'confirmed') ?? []
  const title = t(report?.state === 'accepted' ? 'proposal.waiting' : 'proposal.onAccept')
  return (
    <>
      {routine.length > 0 && (
        <section className="stack" aria-label={title}>
          <h2>{title}</h2>
          <details className="card folded">
            <summary>
              {report?.state === 'accepted'
                ? t('proposal.all', { count: routine.length })
                : t('proposal.routine', {
                    count: routine.length,
                    ticked: routine.filter(({ ticked }) => ticked).length,
                  })}
            </summary>
            {routine.map((each) => (
              <Routine key={each.id} proposal={each} />
            ))}
          </details>
        </section>
      )}
      {confirmed.length > 0 && (
        <section className="stack" aria-label={t('proposal.remembered')}>
          <h2>{t('proposal.remembered')}</h2>
          <details className="card folded">
            <summary>{t('proposal.all', { count: confirmed.length })}</summary>
            {confirmed.map((each) => (
              <div key={each.id} className="proposal">
                <Check size={13} />
                <ProposalWords proposal={each} />
              </div>
            ))}
          </details>
        </section>
      )}
    </>
  )
}
