import type { HandlersOf } from '@shared/contract'
import type { Candidate } from '@shared/contract/drafts'
import type { Route } from '@shared/contract/providers'
import { FubiError } from '@shared/errors'
import { appendDoc } from '@shared/prose/document'
import { recordDecision } from '../../ledger/decisions'
import { withModel } from '../../store/chosen-model'
import type { Tx } from '../../store/store'
import { replaceText } from '../../story/manuscript/editing'
import { orderOf } from '../../story/manuscript/order'
import { textOf, type ChapterRef } from '../../story/manuscript/texts'
import { addNote } from '../../story/outline/plans'
import {
  assertIsDraft,
  assertTargetUnchanged,
  candidateOf,
  docOfDraft,
  move,
  moveOthers,
  ownText,
  presentCandidate,
  refusalIn,
  releaseDrafts,
  steer,
  type CandidateRef,
  type CandidateRow,
} from '../../story/candidates/candidates'
import type { Services } from '../services'
import { reopen, writeDrafts } from './drafts'
import { outdatedDrafts, keepOutdatedDrafts } from './series'
import { beginBeat, beginExpansion, beginRetry, beginTakes, restoreEarlierBeats } from './begin'

export function draftHandlers(services: Services): HandlersOf<'drafts' | 'candidates'> {
  const { store, activities } = services

  async function stream(ref: ChapterRef, begin: Parameters<typeof writeDrafts>[2], route?: Route): Promise<Candidate> {
    const draft = await withModel(store, route, () => writeDrafts(services, ref, begin))
    return presentCandidate(draft, await orderOf(store, ref.workId))
  }

  /** A check of the draft has no point once it is decided, so it is stopped first. */
  async function decide(ref: CandidateRef, body: (tx: Tx, candidate: CandidateRow) => Promise<unknown>): Promise<void> {
    if ((await candidateOf(store, ref)).state === 'checking') await activities.stop(ref.chapterId)
    await store.write(ref.workId, async (tx) => body(tx, await candidateOf(tx, ref)))
  }

  return {
    async 'candidates.list'(filter) {
      const rows = await store.db
        .selectFrom('candidates')
        .selectAll()
        .where((eb) => eb.and({ ...filter, purpose: 'production' }))
        .orderBy('seq')
        .execute()
      const order = await orderOf(store, filter.workId)
      return rows.filter(({ chapterId }) => order.has(chapterId)).map((row) => presentCandidate(row, order))
    },

    'drafts.write': (command) => stream(command, (tx) => beginTakes(services, tx, command)),
    'drafts.writeBeat': (command) => stream(command, (tx) => beginBeat(services, tx, command)),
    'drafts.expand': (ref) => stream(ref, (tx) => beginExpansion(services, tx, ref)),
    'drafts.continue': ({ route, ...ref }) =>
      stream(ref, async (tx) => [await reopen(services, tx, await candidateOf(tx, ref))], route),
    'drafts.retry': ({ route, ...ref }) => stream(ref, (tx) => beginRetry(services, tx, ref), route),
    async 'drafts.stop'(ref) {
      await activities.stop(ref.chapterId)
      await store.write(ref.workId, async (tx) => {
        if (!activities.has(ref.chapterId)) await releaseDrafts(tx, ref)
      })
    },

    'drafts.addNote': ({ note, ...ref }) =>
      store.write(ref.workId, async (tx) => {
        await addNote(tx, { ...ref, chapterId: (await orderOf(tx, ref.workId)).get(ref.chapterId).id }, note)
      }),

    'drafts.shaken': ({ workId }) => outdatedDrafts(store, workId),
    'drafts.steady': (ref) => store.write(ref.workId, (tx) => keepOutdatedDrafts(tx, ref)),

    'drafts.keep': (ref) =>
      decide(ref, async (tx, candidate) => {
        if (candidate.state !== 'incomplete') throw refusalIn(candidate.state)
        assertIsDraft(candidate)
        if (candidate.steering?.beat && !ownText(candidate))
          throw new FubiError('chapter_empty', 'This beat has no text. Discard it to go back to the beats before.')
        await services.checkLocally(tx, await move(tx, candidate, 'draft', null))
        await recordDecision(tx, 'keep', candidate)
      }),

    'drafts.rebind': (ref) =>
      store.write(ref.workId, async (tx) => {
        const candidate = await candidateOf(tx, ref)
        assertIsDraft(candidate)
        await steer(tx, candidate, { replaces: (await textOf(tx, ref)).hash })
      }),

    'drafts.take': ({ mode, ...ref }) =>
      decide(ref, async (tx, candidate) => {
        assertIsDraft(candidate)
        await move(tx, candidate, 'merged')
        const current = await textOf(tx, ref)
        if (mode === 'replace') assertTargetUnchanged(candidate, current)
        const doc = mode === 'replace' ? docOfDraft(candidate) : appendDoc(current.doc, docOfDraft(candidate))
        await replaceText(tx, current, doc, 'take', await recordDecision(tx, 'merge', candidate))
        await moveOthers(tx, candidate, 'superseded')
      }),

    'drafts.discard': (ref) =>
      decide(ref, async (tx, candidate) => {
        await move(tx, candidate, 'discarded')
        await recordDecision(tx, 'discard', candidate)
        await restoreEarlierBeats(tx, candidate)
      }),
  }
}
