import { candidateStates, type CandidateState } from '@shared/contract/drafts'

const decisions = ['merged', 'discarded', 'superseded', 'expired'] as const

/** The one table of a candidate's life. A stream or a check must be stopped before its candidate is decided. */
const transitions: Record<CandidateState, readonly CandidateState[]> = {
  streaming: ['draft', 'incomplete'],
  incomplete: ['streaming', 'draft', ...decisions],
  draft: ['checking', ...decisions],
  checking: ['passed', 'rejected', 'draft'],
  passed: ['rejected', 'checking', 'accepted', ...decisions],
  rejected: ['passed', 'checking', ...decisions],
  accepted: ['archived', 'undone'],
  archived: ['undone'],
  undone: [],
  merged: [],
  discarded: [],
  // A draft's earlier beats come back when the beat after them is discarded unfinished.
  superseded: ['draft'],
  expired: [],
}

export const canMove = (from: CandidateState, to: CandidateState): boolean => transitions[from].includes(to)

export const statesLeadingTo = (to: CandidateState): CandidateState[] =>
  candidateStates.filter((from) => canMove(from, to))

export const isUndecided = (state: CandidateState): boolean =>
  state === 'streaming' || state === 'checking' || canMove(state, 'discarded')
