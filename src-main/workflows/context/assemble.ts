import type { ContextItem } from '@shared/contract/context'
import type { Work } from '@shared/contract/works'
import { chapterHeading } from '@shared/prose/headings'
import type { Session } from '../../store/store'
import { before, orderOf } from '../../story/manuscript/order'
import { workOf } from '../../story/manuscript/works'
import { planOf } from '../../story/outline/plans'
import { itemOf, type Piece } from './piece'
import { ranks, type ContextRequest, type Offer, type Setting } from './source'
import { sources } from './sources'

export type { ContextRequest }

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

/** Takes what is required whatever it costs, then each of the rest that still fits. */
function fill(budget: number, offers: readonly Offer[]): { items: Piece[]; omitted: ContextItem[] } {
  const items: Piece[] = []
  const omitted: ContextItem[] = []
  let left = budget
  for (const rank of ranks) {
    for (const each of offers.flatMap((offer) => offer[rank] ?? [])) {
      if (rank !== 'required' && each.tokens > left) {
        omitted.push({ ...each, reason: 'over_budget' })
      } else {
        items.push(each)
        left -= each.tokens
      }
    }
  }
  return { items, omitted: [...omitted, ...offers.flatMap((offer) => offer.omitted ?? [])].map(itemOf) }
}

/** What a chapter's prompts hold: only what is stamped before the chapter, and the author's plan for it. */
export async function assemble(session: Session, request: ContextRequest): Promise<Context> {
  const { workId, chapterId, draft } = request
  const work = await workOf(session, workId)
  const budget = request.budget ?? work.contextBudget
  const order = await orderOf(session, workId)
  const chapter = chapterId ? order.get(chapterId) : { ...order.pointAt(order.chapters.length + 1), title: '' }
  const { position } = chapter
  const stored = chapterId ? await planOf(session, { workId, chapterId }) : { beats: '', notes: [] }
  const plan = { beats: request.beats ?? stored.beats, notes: stored.notes }
  const planText = [chapter.title, plan.beats, ...plan.notes.map(({ text }) => text)].join('\n')
  const earlier = before(order.written, position)
  const setting: Setting = { session, request, work, position, earlier, plan, planText }

  const offers: Offer[] = []
  for (const source of sources) offers.push(await source(setting))
  const { items, omitted } = fill(budget, offers)
  for (const { forReview } of offers) items.push(...((await forReview?.(items)) ?? []))
  const customFields = offers.flatMap((offer) => offer.customFields ?? [])
  return { work, heading: chapterHeading(work, chapter), position, items, omitted, budget, draft, customFields }
}
