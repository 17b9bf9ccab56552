import type { ContextItem } from '@shared/contract/context'
import type { Work } from '@shared/contract/works'
import { chapterHeading } from '@shared/prose/headings'
import type { Session } from '../../store/store'
import { mentionsOf } from '../../story/bible/mentions'
import { rosterAfter } from '../../story/bible/roster'
import { viewOf } from '../../story/bible/view'
import { before, orderOf } from '../../story/manuscript/order'
import { workOf } from '../../story/manuscript/works'
import { planOf } from '../../story/outline/plans'
import { boardAfter } from '../../story/threads/board'
import { CardWriter } from './cards'
import { rankCast, type CastChoice } from './cast'
import { choicesOf } from './choices'
import { itemOf, piece, type Piece } from './piece'
import { recapOf } from './recap'
import { rankThreads } from './threads'
import { wording } from './wording'

export interface ContextRequest {
  workId: string
  /** Without one, the chapter after the last. */
  chapterId?: string
  /** In place of the chapter's own. */
  beats?: string
  maxEntities?: number
  /** In place of the work's own. */
  budget?: number
  /** The text under review. It adds the cards of those whom it names, and changes nothing else. */
  draft?: string
}

export interface Context {
  work: Work
  heading: string
  position: number
  items: Piece[]
  omitted: ContextItem[]
  budget: number
  draft?: string
  /** The fields that the author has added, by type, for the extractor. */
  customFields: string[]
}

const usualCast = 20
const threadLimit = 12
/** How many of the entities and threads that missed the limit are listed as left out. */
const runnersUp = 10

function fixedPieces(work: Work, plan: { beats: string; notes: { text: string }[] }): Piece[] {
  const words = wording[work.language]
  const premise = [work.title, work.genre && words.genre + words.colon + work.genre, work.premise].filter(Boolean)
  return [
    piece({ kind: 'premise', label: work.title, text: premise.join('\n'), reason: 'always' }),
    ...(plan.beats ? [piece({ kind: 'beats', label: words.beats, text: plan.beats, reason: 'plan' })] : []),
    ...plan.notes.map(({ text }) => piece({ kind: 'note', label: words.note, text: `- ${text}`, reason: 'plan' })),
  ]
}

/** Takes `required` whatever it costs, then each of `wanted` that still fits. */
function fill(budget: number, required: Piece[], wanted: Piece[]): { items: Piece[]; omitted: Piece[] } {
  const items = [...required]
  const omitted: Piece[] = []
  let left = budget - required.reduce((sum, { tokens }) => sum + tokens, 0)
  for (const each of wanted) {
    if (each.tokens > left) {
      omitted.push({ ...each, reason: 'over_budget' })
    } else {
      items.push(each)
      left -= each.tokens
    }
  }
  return { items, omitted }
}

/** What a chapter's prompts hold: only what is stamped before the chapter, and the author's plan for it. */
export async function assemble(session: Session, request: ContextRequest): Promise<Context> {
  const { workId, chapterId, draft, maxEntities = usualCast } = request
  const work = await workOf(session, workId)
  const budget = request.budget ?? work.contextBudget
  const order = await orderOf(session, workId)
  const chapter = chapterId ? order.get(chapterId) : { ...order.pointAt(order.chapters.length + 1), title: '' }
  const { position } = chapter
  const stored = chapterId ? await planOf(session, { workId, chapterId }) : { beats: '', notes: [] }
  const plan = { beats: request.beats ?? stored.beats, notes: stored.notes }
  const planText = [chapter.title, plan.beats, ...plan.notes.map(({ text }) => text)].join('\n')

  const { pinned: pinnedIds, excluded } = await choicesOf(session, chapterId)

  const earlier = before(order.written, position)
  const { previous, recap, summaries, stale } = await recapOf(session, work, earlier)

  const open = await boardAfter(session, workId, position - 1, true)
  const ranked = rankThreads(open, { position, plan: planText, pinnedIds, language: work.language })
  const heldBack = ranked.filter(({ thread }) => excluded.includes(thread.id) || thread.state === 'stale')
  const threads = ranked.filter((each) => !heldBack.includes(each))
  const pressing = threads.slice(0, threadLimit).filter(({ reason }) => reason !== 'live')

  const known = await rosterAfter(session, workId, position - 1)
  const view = await viewOf(session, workId, known)
  const sources = {
    ...{ known, earlier, pinnedIds, plan: planText },
    mentions: await mentionsOf(session, workId),
    previousText: previous?.text ?? '',
    dueEntityIds: pressing.flatMap(({ thread }) => thread.entityIds),
  }
  const ruleTypes = new Set(view.catalog.types.map(({ key }) => key).filter((key) => view.catalog.isA(key, 'rule')))
  const unwanted = new Set(excluded.flatMap((id) => known.get(id) ?? []))
  const rules = known.where(({ type }) => ruleTypes.has(type)).filter((entity) => !unwanted.has(entity))
  const cast = rankCast(sources).filter(({ entity }) => !ruleTypes.has(entity.type) && !unwanted.has(entity))
  const chosen = cast.slice(0, maxEntities)
  const guessed = ({ reason }: Pick<CastChoice, 'reason'>) => reason === 'recent' || reason === 'companion'
  const writer = new CardWriter(session, work, view, sources)
  const cards = await writer.cards([...rules.map((entity) => ({ entity, reason: 'always' as const })), ...chosen])

  const { items, omitted } = fill(
    budget,
    [...fixedPieces(work, plan), ...cards.slice(0, rules.length), ...(previous ? [previous] : [])],
    [
      ...cards.slice(rules.length).filter((card) => !guessed(card)),
      ...pressing.map((thread) => thread.piece()),
      ...(await writer.narrativeState()),
      ...recap.slice(0, 3),
      ...(await writer.lastSeen(chosen.filter((choice) => !guessed(choice)))),
      ...cards.filter(guessed),
      ...threads.slice(pressing.length, threadLimit).map((thread) => thread.piece()),
      ...summaries,
      ...recap.slice(3),
    ],
  )
  const leftOut = ({ id, name }: CastChoice['entity'], reason: Piece['reason']) =>
    piece({ kind: 'entity', targetId: id, label: name, text: '', reason })
  omitted.push(
    ...[...unwanted].map((entity) => leftOut(entity, 'excluded')),
    ...heldBack.map((each): Piece => ({
      ...each.piece(),
      reason: each.thread.state === 'stale' ? 'stale' : 'excluded',
    })),
    ...stale,
    ...cast.slice(maxEntities, maxEntities + runnersUp).map(({ entity }) => leftOut(entity, 'over_limit')),
    ...threads
      .slice(threadLimit, threadLimit + runnersUp)
      .map((each): Piece => ({ ...each.piece(), reason: 'over_limit' })),
  )

  if (draft) {
    const sent = new Set(items.map(({ targetId }) => targetId))
    const others = [...new Set(known.namedIn(draft))].filter((entity) => !sent.has(entity.id) && !unwanted.has(entity))
    items.push(...(await writer.cards(others.map((entity) => ({ entity, reason: 'in_draft' })))))
  }
  const heading = chapterHeading(work, chapter)
  return {
    work,
    heading,
    position,
    items,
    omitted: omitted.map(itemOf),
    budget,
    draft,
    customFields: draft ? writer.customFields() : [],
  }
}
