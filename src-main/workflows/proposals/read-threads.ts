import type { z } from 'zod'
import type { Thread } from '@shared/contract/threads'
import { sameQuote, wordsOnly } from '@shared/prose/quotes'
import { clip } from '@shared/prose/text'
import type { threadChanges } from '../../agents/memory-shapes'
import { boardAfter } from '../../story/kinds/threads/board'
import { keepQuoted, proposalOf, Refused, type CheckedText, type Proposed } from './quoted'
import { backgroundOf, type Background } from './background'

type Analysis = z.infer<typeof threadChanges>

/** A thread with no `id` is itself only proposed. */
export type ProjectedThread = Pick<Thread, 'code' | 'title' | 'note'> & Partial<Thread> & { closed: boolean }

/** The board at the chapter's end, with the threads that wait to be planted or closed. */
export async function projectedThreads({
  session,
  workId,
  memory,
}: Omit<Background, 'blocks'>): Promise<ProjectedThread[]> {
  const { planted, closed } = memory.threads()
  const board = await boardAfter(session, workId, memory.view.known.position)
  const all = [...board, ...planted.map(({ title, note }) => ({ code: '', title, note, status: 'open' as const }))]
  return all.map((each) => ({
    ...each,
    closed: each.status === 'closed' || (closed.size > 0 && closed.has(wordsOnly(each.title))),
  }))
}

/** The answer is held against the board at the chapter's end, so that nothing is proposed twice. */
export async function threadsIn(background: Background, output: Analysis): Promise<Proposed> {
  if (output.steps.length + output.planted.length === 0) return { proposals: [], dropped: [] }
  const { position } = background.memory.view.known
  const board = await projectedThreads(background)
  const byWords = new Map(board.flatMap((each) => [each.code, each.title].map((words) => [wordsOnly(words), each])))
  byWords.delete('')

  function stepOn(thread: ProjectedThread, { kind, quote, note }: Omit<Analysis['steps'][number], 'code'>) {
    if (thread.closed || thread.steps?.some((step) => step.at.position === position && step.kind === kind)) return
    const { id: threadId = null, code, title } = thread
    const change = { kind: 'step', threadId, code, title, step: kind, note } as const
    return proposalOf(background, quote, kind === 'closed' ? 'medium' : 'low', change)
  }

  const steps = keepQuoted(output.steps, (step) => {
    const thread = byWords.get(wordsOnly(step.code))
    return thread ? stepOn(thread, step) : new Refused({ reason: 'unknown_thread', about: step.code })
  })

  const planted = keepQuoted(output.planted, ({ quote, title, note, ...thread }) => {
    if (!wordsOnly(title)) return null
    const namesake = byWords.get(wordsOnly(title))
    // A planting that is flagged is proposed again, which ties it to the text as it is now.
    if (namesake?.state === 'check' && namesake.planted?.position === position)
      return proposalOf(background, quote, 'low', { kind: 'thread', title: namesake.title, note, ...thread })
    // So is one that the author planned for this chapter, which gains its quote.
    if (namesake?.id && !namesake.quote && namesake.planted?.position === position)
      return proposalOf(background, quote, 'low', { kind: 'thread', title: namesake.title, note, ...thread })
    if (namesake && namesake.state !== 'stale')
      return namesake.planted?.position === position ? undefined : stepOn(namesake, { kind: 'touched', quote, note })
    const known = board.some(
      (other) =>
        other.state !== 'stale' && other.planted?.position === position && other.quote && sameQuote(other.quote, quote),
    )
    return known
      ? undefined
      : proposalOf(background, quote, 'low', { kind: 'thread', title: clip(title.trim(), 80), note, ...thread })
  })
  return { proposals: [...steps.kept, ...planted.kept], dropped: [...steps.dropped, ...planted.dropped] }
}

export const readThreads = async (checked: CheckedText, output: Analysis): Promise<Proposed> =>
  threadsIn(await backgroundOf(checked), output)
