import type { Card } from '@shared/contract/bible'
import { chapterHeading } from '@shared/prose/headings'
import { secretsAt } from '../../story/kinds/beliefs/secrets'
import type { Entity } from '../../story/kinds/entities/roster'
import { Clock, dayOfEvent, deadlinesIn, eventsTold } from '../../story/kinds/events/clock'
import { ladderOf, laddersIn, levelKeyOf, valuesIn, type Ladder } from '../../story/kinds/facts/ladders'
import type { BibleView } from '../../story/kinds/facts/view'
import { piece, type Piece, type SourceInput } from './source'
import { clockLines, secretLine, wording } from './wording'

const mostEvents = 5
const mostSecrets = 8
/** Only so many of those present are named as not knowing. */
const mostUnaware = 6

const stateOf = (label: string, lines: readonly string[]): Piece[] =>
  lines.length > 0 ? [piece({ kind: 'state', label, text: [label, ...lines].join('\n'), reason: 'always' })] : []

/** What day it is, what is running out, and the latest events that concern those present. */
export async function storyTime(
  { session, work }: SourceInput,
  view: BibleView,
  present: readonly Entity[],
): Promise<Piece[]> {
  const { known, catalog } = view
  const words = wording[work.language]
  const [clock, told] = [await Clock.at(session, work.id, known), await eventsTold(session, work.id, known)]
  const latest = catalog.field('chapter', 'day')?.sent ? clock.latestBy() : undefined
  const chapter = latest && known.order.at(latest.position)
  const today = chapter && { heading: chapterHeading(work, chapter), day: latest.day, calendar: clock.calendar }

  const ids = new Set(present.flatMap((entity) => known.selvesOf(entity).map(({ id }) => id)))
  const events = told
    .filter(({ type, entityIds }) => type !== 'deadline' && entityIds.some((id) => ids.has(id)))
    .slice(-mostEvents)
    .map((row) => {
      const sent = (key: string) => (catalog.field(row.type, key)?.sent ? row.fieldValues[key] : undefined)
      const day = catalog.field(row.type, 'day')?.sent
        ? dayOfEvent(clock, known.order.positionOf(row.chapterId), row)
        : undefined
      const when = day === undefined ? sent('time') : words.onDay(day)
      return `- ${[when, row.title].filter(Boolean).join(words.colon)}${sent('consequence') ? words.aside(sent('consequence') ?? '') : ''}`
    })
  return stateOf(words.time, [
    ...(today ? clockLines(today, deadlinesIn(told, known.order), work.language) : []),
    ...events,
  ])
}

/** The latest secrets that one of those present knows, is misled about or is named in, unless they all know. */
export async function whoKnows(
  { session, work }: SourceInput,
  { known, catalog }: BibleView,
  present: readonly Entity[],
): Promise<Piece[]> {
  const people = present.filter(({ type }) => catalog.isA(type, 'character'))
  const names = people.map(({ name }) => name)
  const secrets = (await secretsAt(session, work.id, known)).filter(({ secret, beliefs }) => {
    const concerns =
      beliefs.some(({ name }) => names.includes(name)) || known.namedIn(secret).some((each) => people.includes(each))
    const allKnow =
      people.length > 1 && names.every((name) => beliefs.some((each) => each.name === name && each.instead === null))
    return concerns && !allKnow
  })
  const lastMoved = ({ beliefs }: (typeof secrets)[number]) => Math.max(...beliefs.map(({ position }) => position))
  const latest = secrets.sort((a, b) => lastMoved(a) - lastMoved(b)).slice(-mostSecrets)
  return stateOf(
    wording[work.language].secrets,
    latest.map((each) => secretLine(each, names.slice(0, mostUnaware), work.language)),
  )
}

/** The ladders on which some of these cards have a level. Prose seldom names a ladder. */
export async function laddersOf(view: BibleView, cards: readonly Pick<Card, 'type' | 'fields'>[]): Promise<Ladder[]> {
  const levels = cards.flatMap((card) => [
    ...valuesIn(card, levelKeyOf(view.catalog, card.type)),
    ...valuesIn(card, 'rank'),
  ])
  const ladders = levels.length > 0 ? await laddersIn(view) : []
  return [...new Set(levels.flatMap(({ text }) => ladderOf(ladders, text) ?? []))]
}
