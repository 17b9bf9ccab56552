import { sql } from 'kysely'
import type { PlanTarget } from '@shared/contract/plans'
import type { SuggestedOf } from '@shared/contract/suggestions'
import { found, invalid } from '@shared/errors'
import { audit } from '../../ledger/audit'
import type { Session, Tx } from '../../store/store'
import { appendChapters } from '../../story/manuscript/chapters'
import { orderOf, type ChapterOrder } from '../../story/manuscript/order'
import { setChapterTitle } from '../../story/manuscript/titles'
import { isChapterPart, setPlan } from '../../story/outline/versions'
import { insertChapter, reordering } from '../../story/placing'
import { endOf, placeOf } from './batches'
import type { SuggestionRow } from './proposals'

type PlanRow = SuggestionRow<SuggestedOf<'plan'>>

const mostNewChapters = 500
const blank = { kind: 'regular', title: '' } as const

/** Adds empty chapters to the end of the book or the volume, up to the one that the plan is for. */
async function makeRoom(tx: Tx, row: SuggestionRow): Promise<void> {
  const { workId, volumeId } = row
  const order = await orderOf(tx, workId)
  const end = endOf(order, volumeId)
  const missing = placeOf(order, row).position - end
  if (missing > mostNewChapters)
    throw invalid('too_far_ahead', `This plan lies more than ${mostNewChapters} chapters past the last one.`, {
      limit: mostNewChapters,
    })
  if (end === order.chapters.length) await appendChapters(tx, workId, Array<typeof blank>(missing).fill(blank))
  else
    await reordering(tx, workId, async () => {
      for (let made = 1; made <= missing; made++)
        await insertChapter(tx, workId, end + made, blank, { volume: 'previous' })
    })
}

/** Null while its chapter is still to be made. */
export function targetOf(order: ChapterOrder, row: SuggestionRow, { part }: SuggestedOf<'plan'>): PlanTarget | null {
  const { workId, volumeId } = row
  if (!isChapterPart(part)) return { workId, part, volumeId: volumeId ?? undefined }
  const { chapterId } = placeOf(order, row)
  return chapterId ? { workId, part, chapterId } : null
}

/**
 * The title that a chapter has, where a plan gives it another. It is the author's `own` unless it came with an earlier
 * plan and the chapter has no text yet.
 */
export async function titleInTheWay(session: Session, { workId, chapterId }: PlanTarget, suggested: string) {
  const { title, status } = chapterId ? (await orderOf(session, workId)).get(chapterId) : {}
  if (!title || !suggested || title === suggested) return null
  const fromPlan = await session.db
    .selectFrom('plans as p')
    .innerJoin('decisions as d', 'd.id', 'p.decisionId')
    .innerJoin('proposals as s', 's.id', 'd.subjectId')
    .select('s.id')
    .where((eb) => eb.and({ 'p.chapterId': chapterId, 's.workId': workId, 's.state': 'confirmed' }))
    .where(sql`s.change ->> 'title'`, '=', title)
    .executeTakeFirst()
  return { title, own: status !== 'planned' || !fromPlan }
}

export async function wouldReplaceOwnTitle(session: Session, row: PlanRow): Promise<boolean> {
  const target = targetOf(await orderOf(session, row.workId), row, row.change)
  return Boolean(target && (await titleInTheWay(session, target, row.change.title))?.own)
}

/** Its chapter is made if it is missing, and takes the plan's title if that has one. */
export async function writePlan(tx: Tx, row: PlanRow): Promise<void> {
  const { workId, change: plan, decisionId } = row
  if (!targetOf(await orderOf(tx, workId), row, plan)) await makeRoom(tx, row)
  const order = await orderOf(tx, workId)
  const target = found(targetOf(order, row, plan), 'chapter')
  await setPlan(tx, target, plan.text, found(decisionId, 'decision'))

  const chapter = target.chapterId ? order.get(target.chapterId) : undefined
  if (!chapter || !plan.title || plan.title === chapter.title) return
  await setChapterTitle(tx, { workId, chapterId: chapter.id }, plan.title)
  const detail = { chapterId: chapter.id, from: chapter.title, to: plan.title }
  if (chapter.title) await audit(tx, { workId, actor: 'author', action: 'chapter.retitle', detail })
}
