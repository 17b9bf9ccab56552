import { generateKeyBetween } from 'fractional-indexing'
import type { MemoryLine } from '@shared/contract/memory'
import { FubiError } from '@shared/errors'
import type { Tx } from '../../store/store'
import { describeMemories } from '../../story/describe'
import { appendChapters, type NewChapter } from '../../story/manuscript/chapters'
import { assertUnlocked } from '../../story/manuscript/editing'
import { orderOf, type ChapterOrder } from '../../story/manuscript/order'
import { assertNumbersKept } from '../../story/manuscript/publishing'
import type { ChapterRef } from '../../story/manuscript/texts'
import { allMemoryChanged, standing } from '../../story/stamps'
import { keepPastTheEnd } from '../../story/threads/windows'
import { usesOf } from './dependents'

interface Stamped {
  chapterId: string | null
}

function assertWithin(position: number, last: number): void {
  if (position > last) throw new FubiError('invalid_input', `There is no position ${position}: the last is ${last}.`)
}

/** Puts a chapter at a position among the others. It joins the volume of the chapter that `volumeOf` names. */
export async function place(
  tx: Tx,
  { workId, chapterId }: ChapterRef,
  position: number,
  volumeOf: 'previous' | 'next',
): Promise<void> {
  const others = (await orderOf(tx, workId)).chapters.filter(({ id }) => id !== chapterId)
  const [previous, next] = [others[position - 2], others[position - 1]]
  const volumeId = (volumeOf === 'next' ? (next ?? previous) : (previous ?? next))?.volumeId
  const sortKey = generateKeyBetween(previous?.sortKey ?? null, next?.sortKey ?? null)
  await tx.db.updateTable('chapters').set({ sortKey, volumeId, trashed: null }).where('id', '=', chapterId).execute()
  tx.changed('chapters')
}

/** Makes a change to the order of the book, and has the payoff windows and the caches follow. */
export async function reordering<T>(tx: Tx, workId: string, change: (before: ChapterOrder) => Promise<T>): Promise<T> {
  const before = await orderOf(tx, workId)
  const waiting = await tx.db
    .selectFrom('threadSteps')
    .selectAll()
    .where('workId', '=', workId)
    .where((eb) => eb('dueFromOffset', '>', 0).or('dueToOffset', '>', 0))
    .execute()
  const result = await change(before)
  assertNumbersKept(before, await orderOf(tx, workId))
  await keepPastTheEnd(tx, workId, before, waiting)
  allMemoryChanged(tx)
  return result
}

export async function insertChapter(
  tx: Tx,
  workId: string,
  position: number,
  chapter: NewChapter,
  volumeOf: 'previous' | 'next',
): Promise<string> {
  const [chapterId = ''] = await appendChapters(tx, workId, [chapter])
  await place(tx, { workId, chapterId }, position, volumeOf)
  return chapterId
}

export async function insert(tx: Tx, workId: string, position: number, chapter: NewChapter): Promise<string> {
  const { length } = (await orderOf(tx, workId)).chapters
  assertWithin(position, length + 1)
  const add = () => insertChapter(tx, workId, position, chapter, 'next')
  // A chapter at the very end is one that the windows were waiting for.
  return position > length ? add() : reordering(tx, workId, add)
}

/** Memory that now comes before what it rests on, and facts about one field that have changed places. */
async function outOfOrder(tx: Tx, { workId, chapterId }: ChapterRef, before: ChapterOrder): Promise<string[]> {
  const after = await orderOf(tx, workId)
  const precedes = (order: ChapterOrder, a: Stamped, b: Stamped) =>
    order.positionOf(a.chapterId) < order.positionOf(b.chapterId)
  const overtook = (a: Stamped, b: Stamped) => precedes(after, a, b) && !precedes(before, a, b)

  const owners = [...(await standing(tx, workId, 'entities')), ...(await standing(tx, workId, 'threads'))].filter(
    (owner) => owner.chapterId,
  )
  const ownerOf = new Map(owners.map((owner) => [owner.id, owner]))
  const early = (await usesOf(tx, workId, after, [...ownerOf.keys()])).filter((use) =>
    overtook(use, ownerOf.get(use.ownerId) ?? use),
  )

  const rivals = await tx.db
    .selectFrom('facts as moved')
    .innerJoin('facts as other', (join) =>
      join.onRef('other.entityId', '=', 'moved.entityId').onRef('other.field', '=', 'moved.field'),
    )
    .select(['moved.id as movedId', 'other.chapterId'])
    .where('moved.chapterId', '=', chapterId)
    .where((eb) => eb.or([eb('moved.op', '<>', 'add'), eb('other.op', '<>', 'add')]))
    .where((eb) => eb.and([eb('moved.retractedAt', 'is', null), eb('other.retractedAt', 'is', null)]))
    .execute()
  const swapped = (other: Stamped) => overtook(other, { chapterId }) || overtook({ chapterId }, other)

  const relations = await standing(tx, workId, 'relations')
  const steps = await standing(tx, workId, 'threadSteps')
  const here = <Row extends Stamped>(rows: Row[]) => rows.filter((row) => row.chapterId === chapterId)
  const sameRelation = (a: (typeof relations)[number], b: typeof a) =>
    a.fromId === b.fromId && a.toId === b.toId && a.type === b.type
  return [
    ...early.map(({ id }) => id),
    ...rivals.filter(swapped).map(({ movedId }) => movedId),
    ...here(relations).flatMap((row) =>
      relations.some((other) => sameRelation(row, other) && swapped(other)) ? row.id : [],
    ),
    ...here(steps).flatMap((row) =>
      steps.some(
        (other) => other.threadId === row.threadId && [row.step, other.step].includes('closed') && swapped(other),
      )
        ? row.id
        : [],
    ),
  ]
}

export async function moveChapter(tx: Tx, ref: ChapterRef, position: number): Promise<MemoryLine[]> {
  await assertUnlocked(tx, ref)
  const ids = await reordering(tx, ref.workId, async (before) => {
    assertWithin(position, before.chapters.length)
    const from = before.get(ref.chapterId).position
    if (position !== from) await place(tx, ref, position, position < from ? 'next' : 'previous')
    return outOfOrder(tx, ref, before)
  })
  return describeMemories(tx, ref.workId, [...new Set(ids)])
}
