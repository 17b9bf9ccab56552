import type { HandlersOf } from '@shared/contract'
import type { Candidate } from '@shared/contract/drafts'
import { FubiError } from '@shared/errors'
import { appendDoc } from '@shared/prose/document'
import { writer } from '../../agents/built-in'
import { noProvider } from '../../gateway/failures'
import { recordDecision } from '../../ledger/decisions'
import type { Tx } from '../../store/store'
import { assertUnlocked, replaceText } from '../../story/manuscript/editing'
import { orderOf } from '../../story/manuscript/order'
import { textOf, type ChapterRef } from '../../story/manuscript/texts'
import { addNote } from '../../story/outline/plans'
import {
  assertTargetUnchanged,
  candidateOf,
  createCandidate,
  docOfDraft,
  move,
  moveOthers,
  presentCandidate,
  refusalIn,
  routeOf,
  type CandidateRef,
  type CandidateRow,
} from '../candidates/candidates'
import { startRunWith } from '../context/assignment'
import { runLocalChecks } from '../review/local-checks'
import type { Services } from '../services'
import { fitContext, writerQuestions } from './fitting'
import { streamInto } from './stream'

function assertHasText({ text, source }: CandidateRow): void {
  if (source === 'snapshot') throw new FubiError('invalid_input', "That is the chapter's own text, not a draft.")
  if (!text.trim()) throw new FubiError('chapter_empty', 'This draft has no text.')
}

export function draftHandlers(services: Services): HandlersOf<'drafts' | 'candidates'> {
  const { store, runner, activities } = services

  function stream(
    { workId, chapterId }: ChapterRef,
    trigger: 'draft' | 'continue',
    open: (tx: Tx) => Promise<CandidateRow>,
  ): Promise<Candidate> {
    return activities.run(chapterId, async (signal) => {
      if (!(await runner.canRun(writer, workId))) throw noProvider()
      const started = await store.write(workId, async (tx) => {
        await assertUnlocked(tx, { workId, chapterId })
        const candidate = await open(tx)
        const route = routeOf(candidate)
        const resume = route && { text: candidate.text, route }
        const { context, questions } = await fitContext(
          tx,
          { workId, chapterId },
          (context) => writerQuestions(tx, context, resume),
          (questions) => runner.excessOf(tx, questions),
        )
        return { candidate, question: questions[0], run: await startRunWith(tx, trigger, candidate, context) }
      })
      return presentCandidate(await streamInto(services, started, signal), await orderOf(store, workId))
    })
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
        .where((eb) => eb.and(filter))
        .orderBy('seq')
        .execute()
      const order = await orderOf(store, filter.workId)
      return rows.filter(({ chapterId }) => order.has(chapterId)).map((row) => presentCandidate(row, order))
    },

    'drafts.write': ({ note, ...ref }) =>
      stream(ref, 'draft', async (tx) => {
        if (note) await addNote(tx, ref, note)
        const candidate = await createCandidate(tx, 'model', await textOf(tx, ref))
        // An attempt that failed before its first word is of no use beside a new one.
        const empty = await tx.db
          .selectFrom('candidates')
          .selectAll()
          .where((eb) => eb.and({ ...ref, state: 'incomplete', text: '' }))
          .execute()
        for (const attempt of empty) await move(tx, attempt, 'superseded')
        return candidate
      }),

    'drafts.continue': (ref) =>
      stream(ref, 'continue', async (tx) => move(tx, await candidateOf(tx, ref), 'streaming', null)),

    'drafts.stop': ({ chapterId }) => activities.stop(chapterId),

    'drafts.keep': (ref) =>
      decide(ref, async (tx, candidate) => {
        if (candidate.state !== 'incomplete') throw refusalIn(candidate.state)
        assertHasText(candidate)
        await runLocalChecks(tx, await move(tx, candidate, 'draft', null))
        await recordDecision(tx, 'keep', candidate)
      }),

    'drafts.take': ({ mode, ...ref }) =>
      decide(ref, async (tx, candidate) => {
        assertHasText(candidate)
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
      }),
  }
}
