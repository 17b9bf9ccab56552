import type { TFunction } from 'i18next'
import type { MemoryChange, Proposal } from '@shared/contract/proposals'
import { useTranslation } from '../../i18n'
import { dotted } from '../../ui/words'
import { moveInWords } from '../memory/figures'

export function wordingOf(change: MemoryChange, t: TFunction): { title: string; detail?: string } {
  switch (change.kind) {
    case 'digest':
      return { title: t('proposal.digest'), detail: change.text }
    case 'entity':
      return { title: t('proposal.entity', { type: change.typeLabel, name: change.name }), detail: change.description }
    case 'alias':
    case 'merge':
      return { title: t(`catchUp.${change.kind}`, { name: change.name, entity: change.entity }) }
    case 'retype':
      return { title: t('proposal.retype', { name: change.name, type: change.typeLabel }) }
    case 'sameThread':
      return { title: t('proposal.sameThread', { ...change }) }
    case 'relation':
      return { title: t(change.ended ? 'proposal.relationEnded' : 'proposal.relation', { ...change }) }
    case 'day':
      return { title: t('proposal.day', { day: change.day }) }
    case 'tally': {
      const value = `${moveInWords(change) || t('counters.unknown')} ${change.unit}`
      return { title: t('proposal.fact', { entity: change.entity, field: change.counter, value }) }
    }
    case 'belief':
      return { title: t(change.instead === null ? 'proposal.knows' : 'proposal.believes', { ...change }) }
    case 'event':
      if (change.deadline)
        return { title: t(change.deadline === 'met' ? 'proposal.deadlineMet' : 'proposal.deadline', { ...change }) }
      return {
        title: t('proposal.event', { title: change.title }),
        detail: dotted(change.time, change.consequence),
      }
    case 'thread':
      return { title: t('proposal.thread', { title: change.title }), detail: change.note }
    case 'step':
      return {
        title: t(`proposal.${change.step}`, { thread: `${change.code} ${change.title}`.trim() }),
        detail: change.note,
      }
    case 'fact': {
      const words = { entity: change.entity ?? t('state.work'), field: change.label, value: change.text }
      const detail = change.before ? t('proposal.before', { value: change.before.text }) : undefined
      return { title: t(change.op === 'unset' ? 'proposal.ended' : 'proposal.fact', words), detail }
    }
  }
}

/** A proposal in words. One that contradicts memory shows the quotes of both sides. */
export function ProposalWords({ proposal: { change, quote, risk, state } }: { proposal: Proposal }) {
  const { t } = useTranslation()
  const { title, detail } = wordingOf(change, t)
  const grave = risk === 'high' && state === 'pending'
  const before = change.kind === 'fact' ? change.before : null
  return (
    <span className="spacer" title={quote ?? undefined}>
      {title}
      {grave && <em className="alert"> {t(before ? 'proposal.contradicts' : 'proposal.grave')}</em>}
      {grave && <span className="quote">{quote}</span>}
      {detail && <small className="muted">{detail}</small>}
      {grave && before?.quote && <span className="quote">{before.quote}</span>}
    </span>
  )
}
