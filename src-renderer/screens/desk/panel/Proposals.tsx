import type { TFunction } from 'i18next'
import { Check } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { MemoryChange, Proposal } from '@shared/contract/proposals'
import { fieldLabel, typeLabel, valueLabel } from '@shared/vocabulary'
import { act, showFailure } from '../../../app/actions'
import { call } from '../../../app/bridge'

import { interfaceLanguage } from '../../../i18n'
import { Button } from '../../../ui/Button'
import { useChapter } from '../desk-state'

function wordingOf(change: MemoryChange, t: TFunction): { title: string; detail?: string } {
  const language = interfaceLanguage()
  switch (change.kind) {
    case 'digest':
      return { title: t('proposal.digest'), detail: change.text }
    case 'entity':
      return {
        title: t('proposal.entity', { type: typeLabel(change.type, language), name: change.name }),
        detail: change.description,
      }
    case 'thread':
      return { title: t('proposal.thread', { title: change.title }), detail: change.note }
    case 'step':
      return { title: t(`proposal.${change.step}`, { thread: `${change.code} ${change.title}` }), detail: change.note }
    case 'fact': {
      const { entity, field, op, value, before } = change
      const words = { entity, field: fieldLabel(field, language), value: valueLabel(field, value, language) }
      const detail = before === null ? undefined : t('proposal.before', { value: valueLabel(field, before, language) })
      return { title: t(op === 'unset' ? 'proposal.ended' : 'proposal.fact', words), detail }
    }
  }
}

function ProposalRow({ proposal, accepted }: { proposal: Proposal; accepted: boolean }) {
  const { t } = useTranslation()
  const { ref } = useChapter()
  const [chosen, setChosen] = useState<boolean>()
  const { id: proposalId, change, quote, risk, ticked, state } = proposal
  const { title, detail } = wordingOf(change, t)
  const words = (
    <span className="spacer" title={quote ?? undefined}>
      {title}
      {risk === 'high' && state === 'pending' && <em className="alert"> {t('proposal.grave')}</em>}
      {detail && <small className="muted">{detail}</small>}
    </span>
  )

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
        <Button onClick={() => act(() => call('proposals.confirm', { ...ref, proposalId }))}>
          {t('proposal.remember')}
        </Button>
      )}
    </div>
  )
}

const kindOrder = ['digest', 'thread', 'step', 'entity', 'fact']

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
