import { chapterHeading } from '@shared/prose/headings'
import { threadChanges } from '../../../agents/memory-shapes'
import { boardAfter } from '../../../story/kinds/threads/board'
import { orderOf } from '../../../story/manuscript/order'
import type { NewProposal } from '../../proposals/proposals'
import type { CheckedText } from '../../proposals/quoted'
import { readThreads } from '../../proposals/read-threads'
import { closingWords, findingAt, placeOf, type NewFinding } from '../findings/new-finding'
import { defineReviewer } from './reviewer'

/** The threads that were due, that the reviewer was shown, and that the chapter neither touches nor pays off. */
async function missedThreads(
  { session, context }: CheckedText,
  proposals: readonly NewProposal[],
): Promise<NewFinding[]> {
  const { work, position, items, draft = '' } = context
  const order = await orderOf(session, work.id)
  const shown = new Set(items.map(({ targetId }) => targetId))
  const moved = new Set(proposals.map(({ change }) => change.kind === 'step' && change.threadId))
  const open = await boardAfter(session, work.id, position, true)
  const places = open.flatMap(({ id, code, title, due, steps, needs, planted, quote }) => {
    const waits = open.some((other) => needs.includes(other.id))
    if (!due || due.from.position > position || waits || !shown.has(id)) return []
    if (moved.has(id) || steps.some(({ at }) => at.position === position)) return []
    const chapter = planted && order.at(planted.position)
    const against = quote && chapter ? { quote, source: chapterHeading(work, chapter) } : null
    return placeOf(closingWords(draft), { about: `${code} ${title}`, against })
  })
  return findingAt('missed', 'A thread that is due goes untouched.', places)
}

/** Proposes the threads that the chapter plants, touches and pays off. Code then notes those that it misses. */
export const threads = defineReviewer({
  name: 'threads',
  tier: 'analyst',
  output: threadChanges,
  writes: ['threads'],
  outdatedBy: 'any edit',
  againWhenMemoryChanges: true,
  againOnAccept: true,
  weight: 'note',
  async read(checked, answer) {
    const { proposals, dropped } = await readThreads(checked, answer)
    return { proposals, dropped, findings: await missedThreads(checked, proposals) }
  },
})
