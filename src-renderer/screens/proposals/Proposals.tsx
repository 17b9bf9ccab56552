import { Check } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Proposal } from '@shared/contract/proposals'
import { act, showFailure } from '../../app/actions'
import { call } from '../../app/bridge'

import { Button } from '../../ui/Button'
import { ProposalWords } from './ProposalWords'
import { useChapter } from '../chapter/open-chapter'

function ProposalRow({ proposal, accepted }: { proposal: Proposal; accepted: boolean }) {
  const { t } = useTranslation()
  const { ref } = useChapter()
  const [chosen, setChosen] = useState<boolean>()
  const { id: proposalId, ticked, state } = proposal
  const words = <ProposalWords proposal={proposal} />

  function tick(now: boolean): void {
    setChosen(now)
    call('proposals.tick', { ...ref, proposalId, ticked: now }).catch((error: unknown) => {
      setChosen(undefined)
      showFailure(error)
    })
  }

  if (!accepted && state === 'pending') {
    return (
      <label className="proposal">
        <input type="checkbox" checked={chosen ?? ticked} onChange={({ target }) => tick(target.checked)} />
        {words}
      </label>
    )
  }
  return (
    <div className="proposal">
      {state === 'confirmed' && <Check size={13} />}
      {words}
      {state === 'pending' && (
        <Button onClick={() => act(() => call('proposals.confirm', { ...ref, proposalIds: [proposalId] }))}>
          {t('proposal.remember')}
        </Button>
      )}
    </div>
  )
}

const kindOrder = ['digest', 'thread', 'step', 'entity', 'fact', 'relation', 'event']

export function Proposals({ proposals, accepted }: { proposals: Proposal[]; accepted: boolean }) {
  const { t } = useTranslation()
  const sorted = proposals.toSorted((a, b) => kindOrder.indexOf(a.change.kind) - kindOrder.indexOf(b.change.kind))
  const group = (title: string, state: Proposal['state']) =>
    sorted.some((each) => each.state === state) && (
      <section className="stack" aria-label={title}>
        <h2>{title}</h2>
        <div className="card">
          {sorted.map(
            (each) => each.state === state && <ProposalRow key={each.id} proposal={each} accepted={accepted} />,
          )}
        </div>
      </section>
    )
  return (
    <>
      {group(t(accepted ? 'proposal.waiting' : 'proposal.onAccept'), 'pending')}
      {group(t('proposal.remembered'), 'confirmed')}
    </>
  )
}
