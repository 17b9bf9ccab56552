import type { ContextItem } from '@shared/contract/context'
import type { Work } from '@shared/contract/works'
import { chapterHeading } from '@shared/prose/headings'
import type { Session } from '../../store/store'
import { orderOf } from '../../story/manuscript/order'
import { workOf } from '../../story/manuscript/works'
import { planOf } from '../../story/outline/plans'
import { briefOf } from '../../story/briefs'
import { itemOf, ranks, type ContextRequest, type Offer, type Piece, type SourceInput } from './source'
import { sources } from './sources'
import { earlierChaptersOf } from './earlier-chapters'

export type { ContextRequest }

export interface Context {
  work: Work
  heading: string
  position: number
  /** What the chapter aims for: characters in Chinese, words in English. */
  length: number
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
  const stored = chapterId ? await planOf(session, { workId, chapterId }) : { beats: '', detail: '', notes: [] }
  const plan = { beats: request.beats ?? stored.beats, detail: stored.detail, notes: stored.notes }
  const brief = await briefOf(session, workId, chapterId)
  const notes = plan.notes.map(({ text }) => text)
  const planText = [chapter.title, plan.beats, plan.detail, ...notes, brief.viewpoint, brief.hook].join('\n')
  const past = await earlierChaptersOf(session, order, chapter, request.inSeries)
  const given: SourceInput = { session, request, work, position, plan, brief, planText, ...past }

  const offers: Offer[] = []
  for (const source of sources) offers.push(await source(given))
  const { items, omitted } = fill(budget, offers)
  for (const { forReview } of offers) items.push(...((await forReview?.(items)) ?? []))
  const customFields = offers.flatMap((offer) => offer.customFields ?? [])
  const heading = chapterHeading(work, chapter)
  return { work, heading, position, length: brief.length, items, omitted, budget, draft, customFields }
}
