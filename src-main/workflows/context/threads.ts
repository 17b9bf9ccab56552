import type { Thread } from '@shared/contract/threads'
import { wordsOnly } from '@shared/prose/quotes'
import type { Language } from '@shared/prose/text'
import { piece, type Piece } from './piece'
import { threadText } from './wording'

const claims = ['named', 'due', 'overdue', 'live'] as const

const lastMoved = ({ steps, planted }: Thread): number => steps.at(-1)?.at.position ?? planted?.position ?? 0

/** The threads still open before the chapter at `position`, those that matter most to it first. */
export function rankThreads(
  board: readonly Thread[],
  position: number,
  plan: string,
  language: Language,
): { thread: Thread; piece: Piece }[] {
  const planWords = wordsOnly(plan)
  const inPlan = (words: string) => words !== '' && planWords.includes(words)
  return board
    .filter(({ status }) => status !== 'closed')
    .map((thread) => {
      const { due, title, code } = thread
      const timing = !due || position < due.from.position ? 'live' : position > due.to.position ? 'overdue' : 'due'
      const reason = inPlan(wordsOnly(title)) || plan.includes(code) ? 'named' : timing
      return { thread, timing, reason } as const
    })
    .sort(
      (a, b) =>
        claims.indexOf(a.reason) - claims.indexOf(b.reason) ||
        a.thread.importance.localeCompare(b.thread.importance) ||
        lastMoved(b.thread) - lastMoved(a.thread),
    )
    .map(({ thread, timing, reason }) => {
      // The beats outrank the window: a thread that they name is not marked as one to keep back.
      const text = threadText(thread, reason === 'named' && timing === 'live' ? 'named' : timing, language)
      return { thread, piece: piece({ kind: 'thread', label: `${thread.code} ${thread.title}`, text, reason }) }
    })
}
