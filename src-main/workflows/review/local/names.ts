import type { Place } from '@shared/contract/review'
import type { Work } from '@shared/contract/works'
import { chapterHeading } from '@shared/prose/headings'
import type { Session } from '../../../store/store'
import type { Entity, KnownRoster } from '../../../story/kinds/entities/roster'
import { factLogs } from '../../../story/kinds/facts/fact-log'
import { viewOf } from '../../../story/kinds/facts/view'
import type { DeadMention } from './dead'
import { placeAt, type Span } from './spots'

export type Named = Span & { name: string }

/** Where the text has any name of the work, revealed or not. */
export const namesIn = (text: string, { roster }: KnownRoster): Named[] =>
  roster.matcher.find(text).map(({ name, at }) => ({ name, from: at, to: at + name.length }))

/** Names that only a later chapter reveals. `known` includes the text's own chapter. */
export function findEarlyNames(text: string, work: Work, known: KnownRoster, named: readonly Named[]): Place[] {
  const { order, roster } = known
  return named.flatMap(({ name, ...span }) => {
    if (name.length < 2 || known.called(name)) return []
    const reveals = roster
      .bearersOf(name)
      .map(({ entity, since }) => Math.max(order.positionOf(entity.chapterId), order.positionOf(since)))
    const chapter = order.at(Math.min(...reveals))
    return chapter ? placeAt(text, span, { about: name, meant: chapterHeading(work, chapter) }) : []
  })
}

/** The mentions of those who died before this chapter, or earlier in it. */
export async function deadMentions(
  session: Session,
  text: string,
  work: Work,
  known: KnownRoster,
  named: readonly Named[],
): Promise<DeadMention[]> {
  const all = [
    ...new Set(Array.from(new Set(named.map(({ name }) => name)), (name) => known.called(name) ?? []).flat()),
  ]
  const idsOf = (entity: Entity) => known.selvesOf(entity).map(({ id }) => id)
  const logs = await factLogs(session, work.id, all.flatMap(idsOf))
  const everDies = (id: string) =>
    logs
      .get(id)
      ?.get('status')
      ?.some(({ value }) => value === 'dead')
  const entities = all.filter((entity) => idsOf(entity).some(everDies))
  if (entities.length === 0) return []
  const view = await viewOf(session, work.id, known)
  const cards = await view.cards(entities, { sees: ({ key }) => key === 'status', listLimit: 1 })
  const deaths = new Map(cards.map(({ id, fields }) => [id, fields[0]?.values.find(({ value }) => value === 'dead')]))
  return named.flatMap((mention) => {
    const death = deaths.get(known.called(mention.name)?.id ?? '')
    if (!death) return []
    const { position, quote } = death
    if (position === known.position) {
      const at = quote ? text.indexOf(quote) : -1
      if (at < 0 || mention.from < at + (quote?.length ?? 0)) return []
    }
    const chapter = known.order.at(position)
    const source = chapter ? chapterHeading(work, chapter) : mention.name
    return { ...mention, death: { quote: quote ?? `${mention.name} · ${death.text}`, source } }
  })
}
