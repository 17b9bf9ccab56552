import type { HandlersOf } from '@shared/contract'
import { found, FubiError } from '@shared/errors'
import { recordDecision } from '../../ledger/decisions'
import type { Store, Tx } from '../../store/store'
import { textOf, type ChapterRef } from '../../story/manuscript/texts'
import { candidateOf } from '../candidates/candidates'
import { remember } from '../review/remember'

async function pendingProposal(tx: Tx, { proposalId, ...ref }: ChapterRef & { proposalId: string }) {
  const row = await tx.db.selectFrom('proposals').selectAll().where('id', '=', proposalId).executeTakeFirst()
  const proposal = found(row, 'proposal')
  const candidate = await candidateOf(tx, { ...ref, candidateId: proposal.candidateId })
  if (proposal.state !== 'pending')
    throw new FubiError('already_decided', `This proposal is already ${proposal.state}.`)
  return { proposal, candidate }
}

export function proposalHandlers(store: Store): HandlersOf<'proposals'> {
  return {
    'proposals.tick': ({ ticked, ...ref }) =>
      store.write(ref.workId, async (tx) => {
        const { proposal } = await pendingProposal(tx, ref)
        await tx.db.updateTable('proposals').set({ tick: ticked }).where('id', '=', proposal.id).execute()
        tx.changed('review', ref.chapterId)
      }),

    'proposals.confirm': (ref) =>
      store.write(ref.workId, async (tx) => {
        const { proposal, candidate } = await pendingProposal(tx, ref)
        if (candidate.state !== 'accepted') throw new FubiError('invalid_input', 'Accept the chapter first.')
        await remember(tx, await textOf(tx, ref), [proposal], await recordDecision(tx, 'confirm', candidate))
      }),
  }
}
