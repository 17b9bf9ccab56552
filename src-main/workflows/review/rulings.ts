import type { Args } from '@shared/contract'
import { found, invalid } from '@shared/errors'
import { audit } from '../../ledger/audit'
import type { Tx } from '../../store/store'
import { addRule } from '../../story/rules/rules'
import { reviewedCandidate } from '../../story/candidates/reviewed'
import { dismissalsIn, setDismissed, type Dismissal } from './dismissals'
import { findingById } from './finding-by-id'
import { settle } from './findings'
import { recordCheck } from './history'

/** A rule that was made of a dismissal's reason goes when the last dismissal for that reason is taken back. */
async function dropRulesOf(tx: Tx, chapterId: string, earlier: readonly Dismissal[]): Promise<void> {
  const standing = new Set((await dismissalsIn(tx, [chapterId])).map(({ reason }) => reason))
  for (const text of new Set(earlier.map(({ reason }) => reason).filter((reason) => !standing.has(reason)))) {
    await tx.db
      .updateTable('rules')
      .set({ removed: true })
      .where((eb) => eb.and({ chapterId, text, source: 'dismissal' }))
      .execute()
    tx.changed('rules')
  }
}

/** Dismisses a finding, or one of its places, for the whole chapter, or takes that back. */
export async function rule(tx: Tx, ruling: Args<'review.rule'>): Promise<void> {
  const { findingId, state, place, reason, asRule, ...subject } = ruling
  const { workId, chapterId } = subject
  const finding = await findingById(tx, subject, findingId)
  const places = place
    ? [
        found(
          finding.places.find(({ quote, about }) => quote === place.quote && about === place.about),
          'place',
        ),
      ]
    : finding.places
  const earlier = await dismissalsIn(tx, [chapterId])
  await setDismissed(tx, subject, [{ ...finding, places }], state === 'dismissed' ? reason : null)
  if (state === 'open') await dropRulesOf(tx, chapterId, earlier)
  if (asRule && state === 'dismissed') {
    if (!reason) throw invalid('needs_reason', 'A dismissal becomes a rule only with a reason.')
    await addRule(tx, workId, {
      text: reason,
      level: finding.review === 'style' ? 'style' : 'work',
      source: 'dismissal',
      chapterId,
    })
  }
  const detail = { findingId, review: finding.review, kind: finding.kind, reason }
  await audit(tx, { workId, actor: 'author', action: `finding.${state}`, detail })

  const undecided = await tx.db
    .selectFrom('candidates')
    .selectAll()
    .where('chapterId', '=', chapterId)
    .where('state', 'in', ['passed', 'rejected'])
    .execute()
  for (const candidate of undecided) await recordCheck(tx, await settle(tx, candidate), { ruling: true })
  const own = await reviewedCandidate(tx, subject)
  if (own) await recordCheck(tx, own, { ruling: true })
}
