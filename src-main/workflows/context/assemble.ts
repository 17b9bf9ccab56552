import type { Card } from '@shared/contract/bible'
import type { ContextItem } from '@shared/contract/context'
import type { Work } from '@shared/contract/works'
import { chapterHeading } from '@shared/prose/headings'
import { clipStart } from '@shared/prose/text'
import type { Session } from '../../store/store'
import { cardsOf } from '../../story/bible/facts'
import { mentionsOf } from '../../story/bible/mentions'
import { rosterAfter } from '../../story/bible/roster'
import { orderOf } from '../../story/manuscript/order'
import { workOf } from '../../story/manuscript/works'
import { planOf } from '../../story/outline/plans'
import { boardAfter } from '../../story/threads/board'
import { castMemory, rankCast, type CastChoice } from './cast'
import { itemOf, piece, type Piece } from './piece'
import { recapOf } from './recap'
import { rankThreads } from './threads'
import { cardText, wording } from './wording'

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
}

const usualCast = 20
const threadLimit = 12
/** How many of the entities and threads that missed the limit are listed as left out. */
const runnersUp = 10
const endingLength = 500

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

  const earlier = order.chapters
    .slice(0, position - 1)
    .filter(({ kind, status }) => kind !== 'front' && status !== 'planned')
    .slice(-castMemory)
    .reverse()
  const { previous, recap } = await recapOf(session, work, earlier)
  const threads = rankThreads(await boardAfter(session, workId, position - 1), position, planText, work.language)
  const pressing = threads.slice(0, threadLimit).filter(({ piece }) => piece.reason !== 'live')

  const known = await rosterAfter(session, workId, position - 1)
  const mentions = await mentionsOf(session, workId)
  const cast = rankCast({
    known,
    history: earlier.map(({ id }) => mentions.get(id)),
    plan: planText,
    previousEnding: clipStart(previous?.text ?? '', endingLength),
    dueEntityIds: new Set(pressing.flatMap(({ thread }) => thread.entityIds)),
  }).filter(({ entity }) => entity.type !== 'rule')

  async function cardPieces(choices: CastChoice[]): Promise<Piece[]> {
    const entities = choices.map(({ entity }) => entity)
    const toPiece = (card: Card, at: number) => {
      const kind = card.type === 'rule' ? 'rule' : 'entity'
      return piece({
        kind,
        card,
        label: card.name,
        text: cardText(card, work.language),
        reason: choices[at]?.reason ?? 'always',
      })
    }
    return (await cardsOf(session, workId, known, entities)).map(toPiece)
  }
  const rules = await cardPieces(
    known.where(({ type }) => type === 'rule').map((entity) => ({ entity, reason: 'always' })),
  )
  const cards = await cardPieces(cast.slice(0, maxEntities))
  const guessed = ({ reason }: Piece) => reason === 'recent' || reason === 'companion'

  const { items, omitted } = fill(
    budget,
    [...fixedPieces(work, plan), ...rules, ...(previous ? [previous] : [])],
    [
      ...cards.filter((card) => !guessed(card)),
      ...pressing.map(({ piece }) => piece),
      ...recap.slice(0, 3),
      ...cards.filter(guessed),
      ...threads.slice(pressing.length, threadLimit).map(({ piece }) => piece),
      ...recap.slice(3),
    ],
  )
  omitted.push(
    ...cast
      .slice(maxEntities, maxEntities + runnersUp)
      .map(({ entity }) => piece({ kind: 'entity', label: entity.name, text: '', reason: 'over_limit' })),
    ...threads
      .slice(threadLimit, threadLimit + runnersUp)
      .map(({ piece }) => ({ ...piece, reason: 'over_limit' as const })),
  )

  if (draft) {
    const sent = new Set(items.map(({ card }) => card?.id))
    const others = [...new Set(known.namedIn(draft))].filter(({ id }) => !sent.has(id))
    items.push(...(await cardPieces(others.map((entity) => ({ entity, reason: 'in_draft' })))))
  }
  const heading = chapterHeading(work, chapter)
  return { work, heading, position, items, omitted: omitted.map(itemOf), budget, draft }
}
