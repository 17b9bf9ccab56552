import { found, FubiError } from '@shared/errors'
import type { Trashed } from '../../store/json-columns'
import type { Session, Tx } from '../../store/store'
import { indexMentions, mentionsOf } from '../../story/bible/mentions'
import { rosterAfter } from '../../story/bible/roster'
import { assertUnlocked } from '../../story/manuscript/editing'
import { orderOf, type ChapterOrder } from '../../story/manuscript/order'
import { textOf, type ChapterRef } from '../../story/manuscript/texts'
import { moveBounds } from '../../story/threads/windows'
import { usesOf } from './dependents'
import { place, reordering } from './placing'

/** For each of these entities that a chapter after `position` names or has memory of, the first such chapter. */
export async function nextUses(
  session: Session,
  workId: string,
  order: ChapterOrder,
  entityIds: string[],
  position: number,
): Promise<Map<string, string>> {
  const known = await rosterAfter(session, workId, order.chapters.length)
  const mentions = await mentionsOf(session, workId)
  const uses = await usesOf(session, workId, order, entityIds)
  const next = new Map<string, string>()
  for (const entityId of entityIds) {
    const entity = known.get(entityId)
    const names = entity ? known.namesOf(entity) : []
    const remembered = new Set(uses.filter(({ ownerId }) => ownerId === entityId).map(({ chapterId }) => chapterId))
    const chapter = order.chapters
      .slice(position)
      .find(({ id }) => remembered.has(id) || (entity && mentions.get(id)?.countOf(known, entity, names)))
    if (chapter) next.set(entityId, chapter.id)
  }
  return next
}

/** Takes a chapter out of the book. Call it inside `reordering`. */
export async function putInTrash(tx: Tx, ref: ChapterRef, order: ChapterOrder, boundsGoTo?: string): Promise<void> {
  const { workId, chapterId } = ref
  await assertUnlocked(tx, ref)
  const { position, sortKey } = order.get(chapterId)
  const neighbour = order.at(position - 1) ?? order.at(position + 1)
  if (!neighbour) throw new FubiError('invalid_input', 'A work keeps at least one chapter.')

  // An entity that later chapters use stays in the book, and is known from the first of them.
  const born = await tx.db
    .selectFrom('entities')
    .select('id')
    .where('chapterId', '=', chapterId)
    .where('retractedAt', 'is', null)
    .execute()
  const next = await nextUses(
    tx,
    workId,
    order,
    born.map(({ id }) => id),
    position,
  )
  for (const [id, laterId] of next) {
    await tx.db
      .updateTable('entities')
      .set({ chapterId: laterId, evidence: null, place: null })
      .where('id', '=', id)
      .execute()
  }

  const bounds = await moveBounds(tx, chapterId, boundsGoTo ?? neighbour.id)
  const trashed: Trashed = {
    sortKey,
    at: new Date().toISOString(),
    bounds: boundsGoTo ? [] : bounds,
    introduced: [...next.keys()],
  }
  await tx.db
    .updateTable('chapters')
    .set({ sortKey: null, trashed: JSON.stringify(trashed) })
    .where('id', '=', chapterId)
    .execute()
  tx.changed('chapters')
}

export async function restoreChapter(tx: Tx, ref: ChapterRef): Promise<void> {
  const { workId, chapterId } = ref
  const row = await tx.db
    .selectFrom('chapters')
    .select(['trashed', 'volumeId'])
    .where((eb) => eb.and({ id: chapterId, workId }))
    .executeTakeFirst()
  const { sortKey, bounds, introduced } = found(row?.trashed, 'chapter in the trash')
  await reordering(tx, workId, async (order) => {
    const position = order.chapters.filter((chapter) => chapter.sortKey < sortKey).length + 1
    await place(tx, ref, position, order.at(position)?.volumeId === row?.volumeId ? 'next' : 'previous')
    // It was all that its volume had, or else that volume is one of its neighbours'.
    const between = order.at(position - 1)?.volumeId !== order.at(position)?.volumeId
    if (between && !order.chapters.some(({ volumeId }) => volumeId === row?.volumeId)) {
      await tx.db.updateTable('chapters').set({ volumeId: row?.volumeId }).where('id', '=', chapterId).execute()
    }
  })

  for (const { stepId, bound } of bounds) {
    const offset = bound === 'dueToChapterId' ? 'dueToOffset' : 'dueFromOffset'
    await tx.db
      .updateTable('threadSteps')
      .set({ [bound]: chapterId, [offset]: 0 })
      .where('id', '=', stepId)
      .execute()
  }
  const order = await orderOf(tx, workId)
  for (const id of introduced) {
    const entity = await tx.db.selectFrom('entities').select('chapterId').where('id', '=', id).executeTakeFirstOrThrow()
    if (order.positionOf(entity.chapterId) < order.positionOf(chapterId)) continue
    await tx.db.updateTable('entities').set({ chapterId, evidence: null, place: null }).where('id', '=', id).execute()
  }
  tx.changed('names')
  // Names may have been added while it was away.
  await indexMentions(tx, workId, new Map([[chapterId, (await textOf(tx, ref)).plain]]))
}
