import type { Thread } from '@shared/contract/threads'
import { wordsOnly } from '@shared/prose/quotes'

import { boardAfter } from '../../story/kinds/threads/board'
import type { Choices } from './choices'
import { piece, type Piece, type SourceInput } from './source'
import { threadText } from './wording'

const threadLimit = 12
/** How many of the entities and threads that missed the limit are listed as left out. */
export const runnersUp = 10

const claims = ['pinned', 'named', 'due', 'overdue', 'live'] as const

interface RankedThread {
  thread: Thread
  reason: (typeof claims)[number]
  piece: () => Piece
}

const lastMoved = ({ steps, planted }: Thread): number => steps.at(-1)?.at.position ?? planted?.position ?? 0

function namedIn(text: string): (thread: Thread) => boolean {
  const words = wordsOnly(text)
  return ({ title, code }) => text !== '' && (text.includes(code) || words.includes(wordsOnly(title) || '\0'))
}

/** The `open` threads, those that matter most to the chapter at `position` first. */
function rankThreads(
  open: readonly Thread[],
  { position, planText, brief, work: { language } }: SourceInput,
  pinnedIds: readonly string[],
): RankedThread[] {
  const [inPlan, keptBack] = [namedIn(planText), namedIn(brief.withhold)]
  return open
    .map((thread): RankedThread => {
      const { id, due, title, code } = thread
      const timing = !due || position < due.from.position ? 'live' : position > due.to.position ? 'overdue' : 'due'
      const named = inPlan(thread)
      const reason = pinnedIds.includes(id) ? 'pinned' : named ? 'named' : timing
      function render(): Piece {
        const waitsFor = open.filter((other) => thread.needs.includes(other.id) && other.state !== 'stale')
        // The beats outrank the window: a thread that they name is not marked as one to keep back.
        // The brief outranks both.
        const unscheduled = timing === 'live' && !due
        const marked = keptBack(thread)
          ? 'withheld'
          : named && timing === 'live'
            ? 'named'
            : unscheduled
              ? 'open'
              : timing
        const text = threadText(thread, marked, waitsFor, language)
        return piece({ kind: 'thread', targetId: id, label: `${code} ${title}`, text, reason })
      }
      return { thread, reason, piece: render }
    })
    .sort(
      (a, b) =>
        claims.indexOf(a.reason) - claims.indexOf(b.reason) ||
        Number(b.thread.importance === 'major') - Number(a.thread.importance === 'major') ||
        lastMoved(b.thread) - lastMoved(a.thread),
    )
}

export async function chooseThreads(given: SourceInput, { pinned, excluded }: Choices) {
  const open = await boardAfter(given.session, given.work.id, given.position - 1, true)
  const ranked = rankThreads(open, given, pinned)
  const heldBack = ranked.filter(({ thread }) => excluded.includes(thread.id) || thread.state === 'stale')
  const threads = ranked.filter((each) => !heldBack.includes(each))
  const pressing = threads.slice(0, threadLimit).filter(({ reason }) => reason !== 'live')
  const because = (reason: Piece['reason'], each: RankedThread): Piece => ({ ...each.piece(), reason })
  return {
    dueEntityIds: pressing.flatMap(({ thread }) => thread.entityIds),
    pressing: pressing.map((thread) => thread.piece()),
    live: threads.slice(pressing.length, threadLimit).map((thread) => thread.piece()),
    omitted: [
      ...heldBack.map((each) => because(each.thread.state === 'stale' ? 'stale' : 'excluded', each)),
      ...threads.slice(threadLimit, threadLimit + runnersUp).map((each) => because('over_limit', each)),
    ],
  }
}
