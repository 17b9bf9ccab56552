import type { HandlersOf } from '@shared/contract'
import { found } from '@shared/errors'
import { audit } from '../../ledger/audit'
import { candidateOf } from '../candidates/candidates'
import type { Services } from '../services'
import { acceptor } from './accept'
import { check, type Selection } from './check'
import { settle } from './findings'
import { reportOn } from './report'

/** The reviews whose verdict on the same text can change when memory does. */
const readsMemory = ['continuity', 'threads']

export function reviewHandlers(services: Services): HandlersOf<'review'> {
  const { store, activities } = services
  return {
    'review.get': (subject) => reportOn(store, subject),

    async 'review.check'({ only, economy, ...subject }) {
      const wanted: Selection = (checker, earlier) =>
        only
          ? checker === only
          : earlier?.state !== 'done' || earlier.carried || (earlier.memoryChanged && readsMemory.includes(checker))
      await activities.run(subject.chapterId, (signal) => check(services, subject, { wanted, economy }, signal))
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

    'review.accept': acceptor(services),
  }
}
