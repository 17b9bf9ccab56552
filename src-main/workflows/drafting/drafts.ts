import { isDeepStrictEqual } from 'node:util'
import { invalid } from '@shared/errors'
import { loopStart } from '@shared/prose/loops'
import { sentenceSpans } from '@shared/prose/sentences'
import { writer } from '../../agents/built-in'
import type { AgentQuestion } from '../../agents/questions'
import { noProvider } from '../../gateway/failures'
import { withModel } from '../../store/chosen-model'
import { hashOf } from '../../store/ids'
import type { Session, Tx } from '../../store/store'
import { assertUnlocked } from '../../story/manuscript/editing'
import { orderOf } from '../../story/manuscript/order'
import { textOf, type ChapterRef } from '../../story/manuscript/texts'
import { createCandidate, move, ownText, routeOf, steer, type CandidateRow } from '../../story/candidates/candidates'
import type { Steering } from '../../story/candidates/columns'
import { partsOf } from '../../story/candidates/parts'
import type { Context } from '../context/assemble'
import { startRunWith } from '../context/assignment'
import { isInSeries, earlierChaptersOf, previousText } from '../context/earlier-chapters'
import type { Services } from '../services'
import { fitContext } from '../context/fitting'
import { leadInOf } from './overlap'
import { appendingTo } from './seam'
import { streamInto, type Opened } from './stream'
import { weavingInto } from './weave'
import { expanderQuestions, writerQuestions, type Task } from './questions'

/** The hash of the text that this chapter of a series follows on from. A draft keeps it as `builtOn`. */
export async function previousTextHash(session: Session, { workId, chapterId }: ChapterRef): Promise<string> {
  const order = await orderOf(session, workId)
  return hashOf(
    await previousText(session, workId, await earlierChaptersOf(session, order, order.get(chapterId), true)),
  )
}

/** The first characters of an earlier draft, with any line break that the next need. */
interface Start {
  of: CandidateRow
  text: string
}

/** A streaming draft. All of its `start` counts as kept, unless `steering` says how much does. */
export async function newDraft(tx: Tx, ref: ChapterRef, steering: Steering, start?: Start): Promise<CandidateRow> {
  const inSeries = steering.jobId ?? (await isInSeries(tx, ref.chapterId))
  // An attempt that failed before its first word is of no use beside a new one.
  await tx.db
    .updateTable('candidates')
    .set({ state: 'superseded' })
    .where((eb) => eb.and({ chapterId: ref.chapterId, source: 'model', state: 'incomplete', text: '' }))
    .execute()
  const builtOn = inSeries ? await previousTextHash(tx, ref) : undefined
  const text = start?.text ?? ''
  const borrowed = start && partsOf(start.of, { from: 0, to: text.length })
  const how: Steering = { ...steering, builtOn, borrowed, kept: (steering.kept ?? text.length) || undefined }
  return createCandidate(tx, 'model', await textOf(tx, ref), { text, steering: JSON.stringify(how) })
}

async function taskOf(session: Session, candidate: CandidateRow): Promise<Task> {
  const { text } = candidate
  const { redoesId, kept = 0, beat, take } = candidate.steering ?? {}
  const redone =
    redoesId && (await session.db.selectFrom('candidates').select('text').where('id', '=', redoesId).executeTakeFirst())
  return {
    ...{ beat, take, kept: text.slice(0, kept).trim() },
    rejected: redone ? redone.text.slice(kept).trim() : undefined,
    resume: ownText(candidate) ? { text: text.slice(kept), leadIn: leadInOf(text) } : undefined,
  }
}

/** Fits a question to its model, and opens its run. */
export async function openRun(
  { runner }: Services,
  tx: Tx,
  trigger: Parameters<typeof startRunWith>[1],
  candidate: CandidateRow,
  questionsOf: (context: Context) => Promise<[AgentQuestion]>,
  about?: string,
): Promise<Opened> {
  const request = { workId: candidate.workId, chapterId: candidate.chapterId, about }
  const { context, questions } = await fitContext(tx, request, questionsOf, (all) => runner.excessOf(tx, all))
  return { candidate, question: questions[0], run: await startRunWith(tx, trigger, candidate, context) }
}

/**
 * Has the writer begin a `streaming` draft, or go on with it. The model that wrote it last goes on, even if that was a
 * fallback, unless the author has changed the writer's models since.
 */
export async function openWriter(services: Services, tx: Tx, draft: CandidateRow): Promise<Opened> {
  const task = await taskOf(tx, draft)
  const chain = await services.runner.chainOf(writer, draft.workId)
  const last = chain.find((route) => isDeepStrictEqual(route, routeOf(draft)))
  const candidate = await steer(tx, draft, { chain })
  const opened = await withModel(tx, isDeepStrictEqual(chain, draft.steering?.chain) ? last : undefined, () =>
    openRun(services, tx, task.resume ? 'continue' : 'draft', candidate, (context) =>
      writerQuestions(tx, context, task),
    ),
  )
  return { ...opened, shape: appendingTo(draft.text, task.resume ? 'cut' : 'kept') }
}

/** What was asked of a draft, to ask it of another. */
export function requestOf({ steering }: CandidateRow): Steering {
  const { redoesId, kept = 0, beat, absorbedIds, take, jobId } = steering ?? {}
  return { redoesId, kept, beat, absorbedIds, take, jobId }
}

/** Goes on with an unfinished draft. One that ends in a loop stays as it is, and a new one goes on from before that. */
export async function reopen(services: Services, tx: Tx, candidate: CandidateRow): Promise<Opened> {
  const { source, state, text, steering } = candidate
  if (source !== 'model' || steering?.expands)
    throw invalid('not_continuable', 'Only a draft that was written from its start can be continued.')
  const kept = steering?.kept ?? 0
  const loop = state === 'incomplete' ? loopStart(text.slice(kept)) : undefined
  if (loop === undefined) return openWriter(services, tx, await move(tx, candidate, 'streaming', null))
  const sound = sentenceSpans(text.slice(kept)).findLast(({ to }) => to <= loop + 1)?.to ?? 0
  const start = { of: candidate, text: text.slice(0, kept + sound) }
  return openWriter(services, tx, await newDraft(tx, candidate, requestOf(candidate), start))
}

/** Begins a new draft that is `short` with paragraphs woven in, up to the chapter's length. */
export async function openExpander(services: Services, tx: Tx, short: CandidateRow): Promise<Opened> {
  const candidate = await newDraft(tx, short, { expands: true, expandsId: short.id })
  const opened = await openRun(services, tx, 'expand', candidate, (context) =>
    expanderQuestions(tx, context, short.text),
  )
  return { ...opened, shape: weavingInto(short.text) }
}

/** Later takes wait for the first to begin, so that they find its prompt in the provider's cache. */
function streamAll(services: Services, [first, ...others]: [Opened, ...Opened[]], signal: AbortSignal) {
  return new Promise<[Promise<CandidateRow>]>((begun) => {
    const go = () => begun([leading])
    const leading = streamInto(services, { ...first, onFirstWords: go }, signal)
    leading.then(go, go)
  }).then(([leading]) => Promise.all([leading, ...others.map((opened) => streamInto(services, opened, signal))]))
}

/** Runs as the chapter's one activity, and returns the first draft once every stream has ended, well or not. */
export function writeDrafts(
  services: Services,
  ref: ChapterRef,
  begin: (tx: Tx) => Promise<[Opened, ...Opened[]]>,
  outer?: AbortSignal,
): Promise<CandidateRow> {
  const { store, runner, activities } = services
  return activities.run(ref.chapterId, async (signal) => {
    if (!(await runner.canRun(writer, ref.workId))) throw noProvider()
    const opened = await store.write(ref.workId, (tx) => assertUnlocked(tx, ref).then(() => begin(tx)))
    return (await streamAll(services, opened, outer ? AbortSignal.any([signal, outer]) : signal))[0]
  })
}
