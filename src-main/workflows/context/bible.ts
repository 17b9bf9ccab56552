import { customFieldsOf } from '../../story/memory/schemas'
import { mentionsOf } from '../../story/kinds/entities/mentions'
import { rosterAfter } from '../../story/kinds/entities/roster'
import { viewOf } from '../../story/kinds/facts/view'
import { CardWriter } from './cards'
import { rankCast, type CastChoice } from './cast'
import { choicesOf } from './choices'
import { piece, type Piece, type Source } from './source'
import { previousText } from './earlier-chapters'
import { laddersOf, storyTime, whoKnows } from './story-notes'
import { chooseThreads, runnersUp } from './threads'

const usualCast = 20
const surelyPresent = 4

const guessed = ({ reason }: Pick<CastChoice, 'reason'>) => reason === 'recent' || reason === 'companion'

const leftOut = ({ id, name }: CastChoice['entity'], reason: Piece['reason']) =>
  piece({ kind: 'entity', targetId: id, label: name, text: '', reason })

/** Hard rules, cards, threads and narrative state. They are one source because a due thread brings its people. */
export const bible: Source = async (given) => {
  const { session, work, position, earlier, planText } = given
  const { chapterId, draft, maxEntities = usualCast } = given.request
  const choices = await choicesOf(session, chapterId)
  const threads = await chooseThreads(given, choices)

  const known = await rosterAfter(session, work.id, position - 1)
  const view = await viewOf(session, work.id, known)
  const sources = {
    ...{ known, earlier, pinnedIds: choices.pinned, plan: planText },
    mentions: await mentionsOf(session, work.id),
    previousText: await previousText(session, work.id, given),
    about: given.request.about ?? '',
    dueEntityIds: threads.dueEntityIds,
  }
  const ruleTypes = new Set(view.catalog.types.map(({ key }) => key).filter((key) => view.catalog.isA(key, 'rule')))
  const unwanted = new Set(choices.excluded.flatMap((id) => known.get(id) ?? []))
  const rules = known.where(({ type }) => ruleTypes.has(type)).filter((entity) => !unwanted.has(entity))
  const cast = rankCast(sources).filter(({ entity }) => !ruleTypes.has(entity.type) && !unwanted.has(entity))
  const chosen = cast.slice(0, maxEntities)
  const writer = new CardWriter(session, work, view, sources, given.request.withoutPlanFields ? '' : planText)
  const cards = await writer.cards([...rules.map((entity) => ({ entity, reason: 'always' as const })), ...chosen])

  const ladders = (
    await laddersOf(
      view,
      cards.flatMap(({ card }) => card ?? []),
    )
  )
    .flatMap(({ card }) => known.get(card.id) ?? [])
    .filter((entity) => !unwanted.has(entity) && !chosen.some((choice) => choice.entity === entity))
  // Beats that name nobody go on with whoever was there last.
  const present = chosen.filter((choice, at) => !guessed(choice) || at < surelyPresent).map(({ entity }) => entity)

  async function othersInDraft(items: readonly Piece[]): Promise<Piece[]> {
    const sent = new Set(items.map(({ targetId }) => targetId))
    const others = [...new Set(known.meantIn(draft ?? ''))].filter((each) => !sent.has(each.id) && !unwanted.has(each))
    return writer.cards(others.map((entity) => ({ entity, reason: 'in_draft' })))
  }

  return {
    required: cards.slice(0, rules.length),
    pressing: [
      ...cards.slice(rules.length).filter((card) => !guessed(card)),
      ...(await writer.cards(ladders.map((entity) => ({ entity, reason: 'always' })))),
      ...threads.pressing,
    ],
    recent: [
      ...(await writer.narrativeState()),
      ...(await storyTime(given, view, present)),
      ...(await whoKnows(given, view, present)),
    ],
    recalled: await writer.lastSeen(chosen.filter((choice) => !guessed(choice))),
    likely: cards.filter(guessed),
    background: threads.live,
    omitted: [
      ...[...unwanted].map((entity) => leftOut(entity, 'excluded')),
      ...cast.slice(maxEntities, maxEntities + runnersUp).map(({ entity }) => leftOut(entity, 'over_limit')),
      ...threads.omitted,
    ],
    ...(draft && { forReview: othersInDraft, customFields: customFieldsOf(view.catalog, work.language) }),
  }
}
