import { sameQuote, wordsOnly } from '@shared/prose/quotes'
import { clip } from '@shared/prose/text'
import type { Extraction } from '../../agents/memory-shapes'
import { isStale, standingIn } from '../../story/memory/stamps'
import type { Background, Parties } from './background'
import { projectedClock } from './projected-notes'
import { keepQuoted, proposalOf, Refused } from './quoted'

/** The days are still counted on past so many chapters that have none. */
const undatedRun = 2

/** The chapter's day, and its deadlines and events, whose days are worked out from that. */
export async function timeIn(background: Background, { time, deadlines, events }: Extraction, partyCalled: Parties) {
  const { session, memory } = background
  const { order, position } = memory.view.known
  const { clock, latest, deadlines: known } = await projectedClock(background, position - 1)
  const undated = order.chapters
    .slice(latest?.position, position - 1)
    .filter(({ kind, status }) => kind === 'regular' && status !== 'planned')
  const start = latest ? (undated.length <= undatedRun ? latest.day : undefined) : 1
  const read = time && start !== undefined ? start + Math.max(0, Math.round(time.daysPassed)) : undefined
  const stored = clock.latestBy(position)?.position === position ? clock.latestBy(position)?.day : undefined
  const today = read ?? stored

  const days = keepQuoted(time ? [time] : [], ({ quote }) => {
    if (read === undefined) return new Refused({ reason: 'no_day' })
    return read === stored
      ? undefined
      : proposalOf(background, quote, stored === undefined ? 'low' : 'medium', { kind: 'day', day: read })
  })

  const bare = { kind: 'event', time: '', consequence: '' } as const
  const limits = keepQuoted(deadlines, ({ title: given, quote, daysLeft }) => {
    const earlier = known.find(({ title }) => wordsOnly(title) === wordsOnly(given))
    const title = earlier?.title ?? clip(given.trim(), 120)
    if (daysLeft === null) {
      if (!earlier || earlier.met) return undefined
      return proposalOf(background, quote, 'low', { ...bare, title, entities: [], day: earlier.day, deadline: 'met' })
    }
    if (today === undefined || !wordsOnly(title)) return new Refused({ reason: 'no_day', about: title })
    const day = today + Math.round(daysLeft)
    return earlier?.day === day
      ? undefined
      : proposalOf(background, quote, 'low', { ...bare, title, entities: [], day, deadline: 'running' })
  })

  const recorded = (await standingIn(session, order.at(position)?.id ?? '', 'events')).filter(
    (row) => !isStale(row) && row.type !== 'deadline',
  )
  const told = keepQuoted(events, ({ quote, title, daysAgo, flashback, entities, ...event }) => {
    if (!wordsOnly(title)) return null
    if (
      recorded.some((row) => wordsOnly(row.title) === wordsOnly(title) || sameQuote(row.evidence?.quote ?? '', quote))
    )
      return undefined
    return proposalOf(background, quote, 'low', {
      ...{ kind: 'event', title: clip(title.trim(), 120), ...event, ...(flashback && { flashback }) },
      entities: entities.map((name) => partyCalled(name)?.name ?? memory.meantBy(name) ?? name),
      ...(today !== undefined && daysAgo !== null && { day: today - Math.round(daysAgo) }),
    })
  })
  return [days, limits, told]
}
