import { firstPassing } from '@shared/bisect'
import { groupBy } from '@shared/group-by'
import { cachedByKey } from '../../../store/cache'
import { derived } from '../../../store/derived'
import type { Session } from '../../../store/store'
import { isInChapters, noChapter } from '../../../store/table-topics'
import { orderOf, type ChapterOrder } from '../../manuscript/order'
import { inStoryOrder, isStale, type Row } from '../../memory/stamps'

const factColumns = [
  ...(['id', 'subject', 'entityId', 'field', 'op', 'value', 'canon', 'total', 'replaces'] as const),
  ...(['chapterId', 'place', 'seq', 'evidence', 'source', 'retractedAt'] as const),
]

export type Fact = Pick<Row<'facts'>, (typeof factColumns)[number]>

/** An entity's id, `work` or `chapter`. */
export const subjectOf = ({ subject, entityId }: Pick<Row<'facts'>, 'subject' | 'entityId'>): string =>
  entityId ?? subject

export const subjectColumns = (subject: string) =>
  subject === 'work' || subject === 'chapter'
    ? ({ subject, entityId: null } as const)
    : ({ subject: 'entity', entityId: subject } as const)

/** Retracted ones too. */
export const factsAbout = ({ db }: Session, workId: string, subjects: readonly string[]) =>
  db
    .selectFrom('facts')
    .select(factColumns)
    .where((eb) =>
      eb.or([
        eb('entityId', '=', eb.fn.any(eb.val(subjects))),
        eb('entityId', 'is', null)
          .and('workId', '=', workId)
          .and('subject', 'in', ['entity', ...subjects.filter((each) => each === 'work' || each === 'chapter')]),
      ]),
    )

const standingFacts = ({ db }: Session) => db.selectFrom('facts').select(factColumns).where('retractedAt', 'is', null)

const factsOf = cachedByKey<readonly Fact[]>(
  ['facts'],
  async (session, workId, subjects) => {
    const rows = await factsAbout(session, workId, subjects).where('retractedAt', 'is', null).execute()
    const bySubject = groupBy(rows, subjectOf)
    return subjects.map((subject) => [subject, bySubject.get(subject) ?? []])
  },
  // A protagonist has thousands of facts, and gets more with every chapter.
  async (session, workId, chapterIds) => {
    const rows = await standingFacts(session).where('workId', '=', workId).where(isInChapters(chapterIds)).execute()
    const [bySubject, outdated] = [groupBy(rows, subjectOf), new Set([...chapterIds, ...rows.map(({ id }) => id)])]
    return (old, subject) => [
      ...old.filter(({ id, chapterId }) => !outdated.has(chapterId ?? noChapter) && !outdated.has(id)),
      ...(bySubject.get(subject) ?? []),
    ]
  },
)

const logsOf = derived((facts: readonly Fact[], order: ChapterOrder) =>
  groupBy(facts.toSorted(inStoryOrder(order)), ({ field }) => field),
)

/** Each subject's standing facts, by field, in story order. */
export async function factLogs(
  session: Session,
  workId: string,
  subjects: readonly string[],
): Promise<ReadonlyMap<string, ReadonlyMap<string, readonly Fact[]>>> {
  const [facts, order] = [await factsOf(session, workId, subjects), await orderOf(session, workId)]
  return new Map(subjects.map((subject) => [subject, logsOf(facts.get(subject) ?? [], order)]))
}

/** Like `factLogs`, for a few fields of every subject. It keeps nothing in memory. */
export async function fieldLogs(
  session: Session,
  workId: string,
  fields: readonly string[],
): ReturnType<typeof factLogs> {
  const rows = await standingFacts(session).where('workId', '=', workId).where('field', 'in', fields).execute()
  const order = await orderOf(session, workId)
  return new Map(Array.from(groupBy(rows, subjectOf), ([subject, facts]) => [subject, logsOf(facts, order)]))
}

/** How many facts of a log in story order are stamped at or before `position`. */
export const countReached = (log: readonly Pick<Fact, 'chapterId'>[], order: ChapterOrder, position: number): number =>
  firstPassing(log.length, (at) => order.positionOf(log[at]?.chapterId ?? null) > position)

/**
 * The facts whose values one field holds after the first `count` of its log, oldest first. It reads backwards, so a
 * long history costs nothing. A stale fact holds no value, and neither does the one that it replaced.
 */
export function foldField<Entry extends Pick<Fact, 'op' | 'value' | 'evidence'>>(
  log: readonly Entry[],
  count: number,
  limit = Infinity,
): Entry[] {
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
