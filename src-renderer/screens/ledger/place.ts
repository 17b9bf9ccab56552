import { create } from 'zustand'
import type { Input } from '@shared/contract'
import type { TrailOf } from '@shared/contract/ledger'
import { showView } from '../../app/navigation'

export const ledgerParts = [
  'runs',
  'spending',
  'quality',
  'candidates',
  'decisions',
  'audit',
  'jobs',
  'agents',
  'evaluation',
  'space',
] as const

interface LedgerPlace {
  part: (typeof ledgerParts)[number]
  filter: Pick<Input<'ledger.runs'>, 'trigger' | 'day' | 'model'>
  /** What is traced beside the list, and in which work. */
  trail: { workId: string; of: TrailOf } | null
}

export const useLedger = create<LedgerPlace>(() => ({ part: 'runs', filter: {}, trail: null }))

export function showLedger(place: Partial<LedgerPlace>): void {
  useLedger.setState({ filter: {}, trail: null, ...place })
  showView('ledger')
}

/** Answers "where did this come from?". */
export const showTrail = (workId: string, of: TrailOf): void =>
  showLedger({ part: 'candidateId' in of ? 'candidates' : 'runId' in of ? 'runs' : 'decisions', trail: { workId, of } })
