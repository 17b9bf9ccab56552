import type { Session } from '../../store/store'
import { orderOf, type ChapterOrder } from '../manuscript/order'
import type { MemoryKind, Row } from '../memory/stamps'
import { usesAmong, usesOf } from './dependents'

interface Stamped {
  chapterId: string | null
}

/**
 * Memory that now comes before what it rests on, and changes of one thing that have changed places. Two things can
 * have changed places only if one of them is in a chapter that moved, so only those chapters' memory is read whole.
 */
export async function outOfOrder(
  session: Session,
  workId: string,
  movedIds: readonly string[],
  before: ChapterOrder,
): Promise<string[]> {
  const after = await orderOf(session, workId)
  const precedes = (order: ChapterOrder, a: Stamped, b: Stamped) =>
    order.positionOf(a.chapterId) < order.positionOf(b.chapterId)
  const overtook = (a: Stamped, b: Stamped) => precedes(after, a, b) && !precedes(before, a, b)
  const swapped = (a: Stamped, b: Stamped) => overtook(a, b) || overtook(b, a)

  async function rows<Kind extends MemoryKind>(kind: Kind, column: string, values: readonly (string | null)[]) {
    if (values.length === 0) return []
    return (await session.db
      .selectFrom(kind as 'memories')
      .selectAll()
      .where((eb) => eb(column as 'id', '=', eb.fn.any(eb.val(values))).and('retractedAt', 'is', null))
      .orderBy('seq')
      .execute()) as Row<Kind>[]
  }
  const moved = <Kind extends MemoryKind>(kind: Kind) => rows(kind, 'chapterId', movedIds)
  const ownersBy = async (column: string, values: readonly string[]) => [
    ...(await rows('entities', column, values)),
    ...(await rows('threads', column, values)),
  ]

  const movedOwners = await ownersBy('chapterId', movedIds)
  const uses = [
    ...(await usesOf(
      session,
      workId,
      after,
      movedOwners.map(({ id }) => id),
    )),
    ...(await usesAmong(await moved('facts'), moved)),
  ]
  const owners = new Map(
    (
      await ownersBy(
        'id',
        uses.map(({ ownerId }) => ownerId),
      )
    ).map((owner) => [owner.id, owner]),
  )
  const early = uses.filter((use) => overtook(use, owners.get(use.ownerId) ?? use))

  const rivals = await session.db
    .selectFrom('facts as moved')
    .innerJoin('facts as other', (join) =>
      join.onRef('other.entityId', '=', 'moved.entityId').onRef('other.field', '=', 'moved.field'),
    )
    .select(['moved.id', 'moved.chapterId', 'other.chapterId as otherId'])
    .where('moved.chapterId', 'in', movedIds)
    .where((eb) => eb.or([eb('moved.op', '<>', 'add'), eb('other.op', '<>', 'add')]))
    .where((eb) => eb.and([eb('moved.retractedAt', 'is', null), eb('other.retractedAt', 'is', null)]))
    .execute()

  const [relations, steps] = [await moved('relations'), await moved('threadSteps')]
  const otherRelations = await rows(
    'relations',
    'fromId',
    relations.map(({ fromId }) => fromId),
  )
  const otherSteps = await rows(
    'threadSteps',
    'threadId',
    steps.map(({ threadId }) => threadId),
  )
  return [
    ...early,
    ...rivals.filter((fact) => swapped(fact, { chapterId: fact.otherId })),
    ...relations.filter((a) =>
      otherRelations.some((b) => a.fromId === b.fromId && a.toId === b.toId && a.type === b.type && swapped(a, b)),
    ),
    ...steps.filter((a) =>
      otherSteps.some((b) => a.threadId === b.threadId && [a.step, b.step].includes('closed') && swapped(a, b)),
    ),
  ].map(({ id }) => id)
}
