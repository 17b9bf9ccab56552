import { chapterHeading } from '@shared/prose/headings'
import { orderOf } from '../../story/manuscript/order'
import { boardAfter } from '../../story/kinds/threads/board'
import type { NewProposal } from '../proposals/proposals'
import { closingWords, noteOf, type NewFinding } from './findings'
import { placeOf } from './local/spots'
import type { CheckedText } from '../proposals/quoted'

/** The threads that were due, that the reviewer was shown, and that the chapter neither touches nor pays off. */
export async function missedThreads(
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
  return noteOf('missed', 'A thread that is due goes untouched.', places)
}
