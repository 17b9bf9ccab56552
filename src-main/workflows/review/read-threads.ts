import type { z } from 'zod'
import { sameQuote, wordsOnly } from '@shared/prose/quotes'
import { clip } from '@shared/prose/text'
import type { threadAnalyst } from '../../agents/built-in'
import { boardAfter } from '../../story/threads/board'
import { proposalOf, sift, type Grounds, type Reading } from './reading'

/** The answer is held against the board at the chapter's end, so that nothing is proposed twice. */
export async function readThreads(grounds: Grounds, output: z.infer<typeof threadAnalyst.output>): Promise<Reading> {
  const { work, position } = grounds.context
  const board = await boardAfter(grounds.session, work.id, position)

  const steps = sift(output.steps, ({ code, kind, quote, note }) => {
    const thread = board.find((each) => wordsOnly(each.code) === wordsOnly(code))
    if (!thread) return null
    if (thread.status === 'closed' || thread.steps.some((step) => step.at.position === position && step.kind === kind))
      return
    const change = {
      kind: 'step',
      threadId: thread.id,
      code: thread.code,
      title: thread.title,
      step: kind,
      note,
    } as const
    return proposalOf(grounds, quote, kind === 'closed' ? 'medium' : 'low', change)
  })

  const planted = sift(output.planted, ({ quote, title, ...thread }) => {
    const words = wordsOnly(title)
    if (!words) return null
    const known = board.some(
      (other) =>
        other.state !== 'stale' &&
        (wordsOnly(other.title) === words ||
          (other.planted?.position === position && other.quote !== null && sameQuote(other.quote, quote))),
    )
    return known
      ? undefined
      : proposalOf(grounds, quote, 'low', { kind: 'thread', title: clip(title.trim(), 80), ...thread })
  })
  return { proposals: [...steps.kept, ...planted.kept], dropped: [...steps.dropped, ...planted.dropped] }
}
