import { sql } from 'kysely'
import type { PlanTarget } from '@shared/contract/plans'
import type { Suggested, SuggestedOf } from '@shared/contract/suggestions'
import { FubiError, invalid } from '@shared/errors'
import { wordsOnly } from '@shared/prose/quotes'
import { audit } from '../../../ledger/audit'
import type { Session, Tx } from '../../../store/store'
import { rosterOf } from '../../../story/kinds/entities/roster'
import { appendChapters } from '../../../story/manuscript/chapters'
import { orderOf, type ChapterOrder } from '../../../story/manuscript/order'
import { setChapterTitle } from '../../../story/manuscript/titles'
import { isChapterPart, setPlan } from '../../../story/outline/versions'
import { threadLogs } from '../../../story/kinds/threads/board'
import { insertChapter, reordering } from '../../../story/placing'
import { endOf, placeOf, suggestionRows, type NewSuggestion, type SuggestionRow } from './suggestions'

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
    .innerJoin('suggestions as s', 's.decisionId', 'p.decisionId')
    .select('s.id')
    .where((eb) => eb.and({ 'p.chapterId': chapterId, 's.workId': workId, 's.state': 'confirmed' }))
    .where(sql`s.suggested ->> 'title'`, '=', title)
    .executeTakeFirst()
  return { title, own: status !== 'planned' || !fromPlan }
}

export async function meetsOwnTitle(session: Session, row: SuggestionRow): Promise<boolean> {
  if (row.suggested.kind !== 'plan') return false
  const target = targetOf(await orderOf(session, row.workId), row, row.suggested)
  return Boolean(target && (await titleInTheWay(session, target, row.suggested.title))?.own)
}

/** Its chapter takes the plan's title, if that has one. */
export async function enterPlan(tx: Tx, row: SuggestionRow, plan: SuggestedOf<'plan'>, decisionId: string) {
  const { workId } = row
  if (!targetOf(await orderOf(tx, workId), row, plan)) await makeRoom(tx, row)
  const order = await orderOf(tx, workId)
  const target = targetOf(order, row, plan)
  if (!target) throw new FubiError('not_found', 'No such chapter.')
  await setPlan(tx, target, plan.text, decisionId)

  const chapter = target.chapterId ? order.get(target.chapterId) : undefined
  if (!chapter || !plan.title || plan.title === chapter.title) return
  await setChapterTitle(tx, { workId, chapterId: chapter.id }, plan.title)
  const detail = { chapterId: chapter.id, from: chapter.title, to: plan.title }
  if (chapter.title) await audit(tx, { workId, actor: 'author', action: 'chapter.retitle', detail })
}

const keyOf = (item: NewSuggestion['item'] | Suggested): string =>
  `${item.kind} ${wordsOnly(item.kind === 'entity' ? item.name : item.kind === 'thread' ? item.title : item.text)}`

/** Leaves out the entities and threads that the work has, that already wait, or that come twice. */
export async function onlyNew(session: Session, workId: string, entries: readonly NewSuggestion[]) {
  const waiting = await suggestionRows(session, workId).where('state', '=', 'pending').execute()
  const seen = new Set([
    ...(await rosterOf(session, workId)).names.map((name) => keyOf({ kind: 'entity', name })),
    ...Array.from((await threadLogs(session, workId)).values(), ({ row }) =>
      keyOf({ kind: 'thread', title: row.title }),
    ),
    ...waiting.map(({ suggested }) => keyOf(suggested)),
  ])
  return entries.filter(({ item }) => !seen.has(keyOf(item)) && seen.add(keyOf(item)))
}
