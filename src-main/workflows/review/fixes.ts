import type { Args, Output } from '@shared/contract'
import { misuse } from '@shared/errors'
import { recordDecision } from '../../ledger/decisions'
import type { Tx } from '../../store/store'
import { assertUnlocked } from '../../story/manuscript/editing'
import { textOf } from '../../story/manuscript/texts'
import { createCandidate } from '../../story/candidates/candidates'
import type { Help, Steering } from '../../story/candidates/columns'
import { findingById } from './finding-by-id'

// A reviewer's fix is a model's text, so it enters the book as one: through a candidate that names its call.

export async function takeFix(
  tx: Tx,
  { findingId, ...ref }: Args<'review.takeFix'>,
): Promise<Output<'review.takeFix'>> {
  await assertUnlocked(tx, ref)
  const { review, quote, fix, message, callId = null } = await findingById(tx, ref, findingId)
  if (review === 'local' || !fix) throw misuse('This finding has no fix that a model wrote.')
  const call = await tx.db.selectFrom('calls').select('requestedModel').where('id', '=', callId).executeTakeFirst()
  const place = { passage: quote, blockIds: [], before: '', after: '', twins: 1 }
  const candidate = await createCandidate(tx, 'anchored', await textOf(tx, ref), {
    ...{ state: 'merged', text: fix, model: call?.requestedModel },
    anchor: JSON.stringify({ ...place, action: 'instruct', instruction: message, joint: '' } satisfies Help),
    steering: JSON.stringify({ fixedBy: callId ?? undefined } satisfies Steering),
  })
  await recordDecision(tx, 'merge', candidate)
  return { candidateId: candidate.id }
}
