import type { Args, Output } from '@shared/contract'
import { found, FubiError, invalid, misuse } from '@shared/errors'
import { chapterHeading } from '@shared/prose/headings'
import { audit } from '../../../ledger/audit'
import { recordDecision } from '../../../ledger/decisions'
import type { Tx } from '../../../store/store'
import { createCandidate } from '../../../story/candidates/candidates'
import type { Help, Steering } from '../../../story/candidates/columns'
import { reviewedCandidate } from '../../../story/candidates/reviewed'
import { appendChapters } from '../../../story/manuscript/chapters'
import { assertUnlocked } from '../../../story/manuscript/editing'
import { orderOf } from '../../../story/manuscript/order'
import { textOf, type ChapterRef } from '../../../story/manuscript/texts'
import { workOf } from '../../../story/manuscript/works'
import { addNote } from '../../../story/outline/plans'
import { addRule } from '../../../story/rules/rules'
import { recordCheck } from '../history'
import { dismiss, reopen } from './dismissals'
import { findAgain, passOrReject } from './findings'
import { findingById } from './shown'

// What the author can do about any finding: dismiss it, take its fix, or leave it to a later chapter.

/** Removes the rules that were made of these reasons for dismissing. */
async function removeRules(tx: Tx, chapterId: string, reasons: readonly string[]): Promise<void> {
  if (reasons.length === 0) return
  await tx.db
    .updateTable('rules')
    .set({ removed: true })
    .where((eb) => eb.and({ chapterId, source: 'dismissal' }).and('text', 'in', reasons))
    .execute()
}

/** Brings the verdicts and the health scores of a chapter and its drafts up to date with its dismissals. */
async function rescore(tx: Tx, ref: ChapterRef): Promise<void> {
  const undecided = await tx.db
    .selectFrom('candidates')
    .selectAll()
    .where('chapterId', '=', ref.chapterId)
    .where('state', 'in', ['passed', 'rejected'])
    .execute()
  for (const candidate of undecided) await recordCheck(tx, await passOrReject(tx, candidate), { ruling: true })
  const own = await reviewedCandidate(tx, ref)
  if (own) await recordCheck(tx, own, { ruling: true })
}

/** Dismisses a finding, or one of its places, for the whole chapter, or takes that back. */
export async function ruleOnFinding(tx: Tx, ruling: Args<'review.rule'>): Promise<void> {
  const { findingId, state, place, reason, asRule, ...subject } = ruling
  const { workId, chapterId } = subject
  const finding = await findingById(tx, subject, findingId)
  const { review, kind } = finding
  const chosen = finding.places.find(({ quote, about }) => quote === place?.quote && about === place.about)
  const target = place ? { ...finding, places: [found(chosen, 'place')] } : finding

  if (state === 'open') await removeRules(tx, chapterId, await reopen(tx, chapterId, target))
  else await dismiss(tx, subject, [target], reason)
  if (asRule && state === 'dismissed') {
    if (!reason) throw invalid('needs_reason', 'A dismissal becomes a rule only with a reason.')
    const level = review === 'style' ? 'style' : 'work'
    await addRule(tx, workId, { text: reason, level, source: 'dismissal', chapterId })
  }
  await audit(tx, { workId, actor: 'author', action: `finding.${state}`, detail: { findingId, review, kind, reason } })
  await rescore(tx, subject)
}

/** A reviewer's fix is a model's text, so it enters the book as one: through a candidate that names its call. */
export async function takeFix(
  tx: Tx,
  { findingId, ...ref }: Args<'review.takeFix'>,
): Promise<Output<'review.takeFix'>> {
  await assertUnlocked(tx, ref)
  const finding = await findingById(tx, ref, findingId)
  const { review, quote, fix, message, callId = null } = finding
  if (review === 'local' || !fix) throw misuse('This finding has no fix that a model wrote.')
  const text = await textOf(tx, ref)
  if (!findAgain(text.plain, finding))
    throw new FubiError('passage_changed', 'The words that this fix is for are no longer in the text.')
  const call = await tx.db.selectFrom('calls').select('requestedModel').where('id', '=', callId).executeTakeFirst()
  const place = { passage: quote, blockIds: [], before: '', after: '', twins: 1 }
  const candidate = await createCandidate(tx, 'anchored', text, {
    ...{ state: 'merged', text: fix, model: call?.requestedModel },
    anchor: JSON.stringify({ ...place, action: 'instruct', instruction: message, joint: '' } satisfies Help),
    steering: JSON.stringify({ fixedBy: callId ?? undefined } satisfies Steering),
  })
  await recordDecision(tx, 'merge', candidate)
  return { candidateId: candidate.id, quote, fix }
}

const noteWords = {
  zh: (heading: string, quote: string, other: string) =>
    `已发布的“${heading}”里写了「${quote}」${other && `，与「${other}」不合`}。在本章把它圆过来。`,
  en: (heading: string, quote: string, other: string) =>
    `The published “${heading}” says “${quote}”${other && `, against “${other}”`}. Account for it in this chapter. `,
}

/** Notes a published chapter's finding on the first unfinished chapter after it, which is made if there is none. */
export async function mendLater(
  tx: Tx,
  { findingId, ...ref }: Args<'scan.mendLater'>,
): Promise<Output<'scan.mendLater'>> {
  const { workId, chapterId } = ref
  const [work, order] = [await workOf(tx, workId), await orderOf(tx, workId)]
  const { later, quote, against } = await findingById(tx, ref, findingId)
  if (!later) throw misuse('Only a fault in the story of a published chapter is mended later.')
  const target = order.at(later.position)?.id ?? (await appendChapters(tx, workId, [{ kind: 'regular', title: '' }]))[0]
  const note = noteWords[work.language](chapterHeading(work, order.get(chapterId)), quote, against?.quote ?? '')
  await addNote(tx, { workId, chapterId: found(target, 'chapter') }, (note + (later.remedy ?? '')).trim())
  return { position: later.position }
}
