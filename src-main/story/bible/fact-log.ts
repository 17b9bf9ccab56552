import { groupBy } from '@shared/group-by'
import { cachedByKey } from '../../store/lazy-cache'
import { orderOf, type ChapterOrder } from '../manuscript/order'
import { inStoryOrder, isStale, type Row } from '../stamps'

export type Fact = Pick<
  Row<'facts'>,
  'id' | 'field' | 'op' | 'value' | 'canon' | 'chapterId' | 'place' | 'seq' | 'evidence'
>

/** An entity's id, `work` or `chapter`. */
export const subjectOf = ({ subject, entityId }: Pick<Row<'facts'>, 'subject' | 'entityId'>): string =>
  entityId ?? subject

export const subjectColumns = (subject: string) =>
  subject === 'work' || subject === 'chapter'
    ? ({ subject, entityId: null } as const)
    : ({ subject: 'entity', entityId: subject } as const)

/** Each subject's standing facts, by field, in story order. */
export const factLogs = cachedByKey<ReadonlyMap<string, readonly Fact[]>>(
  ['facts'],
  async (session, workId, subjects) => {
    const rows = await session.db
      .selectFrom('facts')
      .select(['id', 'subject', 'entityId', 'field', 'op', 'value', 'canon', 'chapterId', 'place', 'seq', 'evidence'])
      .where((eb) =>
        eb.or([
          eb('entityId', '=', eb.fn.any(eb.val(subjects))),
          eb('entityId', 'is', null)
            .and('workId', '=', workId)
            .and('subject', 'in', ['entity', ...subjects.filter((each) => each === 'work' || each === 'chapter')]),
        ]),
      )
      .where('retractedAt', 'is', null)
      .execute()
    const bySubject = groupBy(rows.sort(inStoryOrder(await orderOf(session, workId))), subjectOf)
    return subjects.map((subject) => [subject, groupBy(bySubject.get(subject) ?? [], ({ field }) => field)])
  },
  async ({ db }, chapterIds) =>
    (await db.selectFrom('facts').select(['subject', 'entityId']).where('chapterId', 'in', chapterIds).execute()).map(
      subjectOf,
    ),
)

/** How many facts of a log in story order are stamped at or before `position`. */
export function countReached(log: readonly Fact[], order: ChapterOrder, position: number): number {
  let [low, high] = [0, log.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if (order.positionOf(log[middle]?.chapterId ?? null) <= position) low = middle + 1
    else high = middle
  }
  return low
}

/**
 * The facts whose values one field holds after the first `count` of its log, oldest first. It reads backwards, so a
 * long history costs nothing. A stale fact holds no value, and neither does the one that it replaced.
 */
export function foldField<Entry extends Fact>(log: readonly Entry[], count: number, limit = Infinity): Entry[] {
  const holding: Entry[] = []
  const settled = new Set<string | null>()
  for (let at = count - 1; holding.length < limit; at--) {
    const fact = log[at]
    if (!fact) break
    if (fact.op !== 'unset' && !settled.has(fact.value) && !isStale(fact)) holding.push(fact)
    settled.add(fact.value)
    if (fact.op === 'set' || fact.value === null) break
  }
  return holding.reverse()
}
