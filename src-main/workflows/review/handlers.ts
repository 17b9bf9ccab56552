import type { HandlersOf } from '@shared/contract'
import { found, FubiError } from '@shared/errors'
import { audit } from '../../ledger/audit'
import { recordDecision } from '../../ledger/decisions'
import type { Tx } from '../../store/store'
import { textOf, type ChapterRef } from '../../story/manuscript/texts'
import { candidateOf } from '../candidates/candidates'
import type { Services } from '../services'
import { acceptor } from './accept'
import { check, type Selection } from './check'
import { settle } from './findings'
import { remember } from './remember'
import { reportOn } from './report'

async function pendingProposal(tx: Tx, { proposalId, ...ref }: ChapterRef & { proposalId: string }) {
  const row = await tx.db.selectFrom('proposals').selectAll().where('id', '=', proposalId).executeTakeFirst()
  const proposal = found(row, 'proposal')
  const candidate = await candidateOf(tx, { ...ref, candidateId: proposal.candidateId })
  if (proposal.state !== 'pending')
    throw new FubiError('already_decided', `This proposal is already ${proposal.state}.`)
  return { proposal, candidate }
}

export function reviewHandlers(services: Services): HandlersOf<'review'> {
  const { store, activities } = services
  return {
    'review.get': (subject) => reportOn(store, subject),

    async 'review.check'({ only, ...subject }) {
      const wanted: Selection = (checker, earlier) =>
        only ? checker === only : earlier?.state !== 'done' || earlier.carried
      await activities.run(subject.chapterId, (signal) => check(services, subject, { wanted }, signal))
      return found(await reportOn(store, subject), 'review')
    },

    'review.rule': ({ findingId, state, reason, ...ref }) =>
      store.write(ref.workId, async (tx) => {
        const row = await tx.db.selectFrom('findings').selectAll().where('id', '=', findingId).executeTakeFirst()
        const { candidateId, quote, review } = found(row, 'finding')
        const candidate = await candidateOf(tx, { ...ref, candidateId })
        // Its copies on the chapter's other candidates are ruled with it, or a dismissal could never be taken back.
        await tx.db
          .updateTable('findings')
          .set({ state, reason: reason || null })
          .where((eb) => eb.and({ quote, review }))
          .where('state', '<>', 'fixed')
          .where(
            'candidateId',
            'in',
            tx.db.selectFrom('candidates').select('id').where('chapterId', '=', ref.chapterId),
          )
          .execute()
        await audit(tx, {
          workId: ref.workId,
          actor: 'author',
          action: `finding.${state}`,
          detail: { findingId, reason },
        })
        if (candidate.state === 'passed' || candidate.state === 'rejected') await settle(tx, candidate)
        tx.changed('review', ref.chapterId)
      }),

    'review.tick': ({ ticked, ...ref }) =>
      store.write(ref.workId, async (tx) => {
        const { proposal } = await pendingProposal(tx, ref)
        await tx.db.updateTable('proposals').set({ tick: ticked }).where('id', '=', proposal.id).execute()
        tx.changed('review', ref.chapterId)
      }),

    'review.confirm': (ref) =>
      store.write(ref.workId, async (tx) => {
        const { proposal, candidate } = await pendingProposal(tx, ref)
        if (candidate.state !== 'accepted') throw new FubiError('invalid_input', 'Accept the chapter first.')
        await remember(tx, await textOf(tx, ref), [proposal], await recordDecision(tx, 'confirm', candidate))
      }),

    'review.accept': acceptor(services),
  }
}
