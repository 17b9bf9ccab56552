import { found, invalid } from '@shared/errors'
import type { Trashed } from '../../store/json-columns'
import { jsonOrNull, type Session, type Tx } from '../../store/store'
import { indexMentions, mentionsOf } from '../../story/bible/mentions'
import { rosterAfter } from '../../story/bible/roster'
import { assertUnlocked } from '../../story/manuscript/editing'
import type { ChapterOrder } from '../../story/manuscript/order'
import { textOf, type ChapterRef } from '../../story/manuscript/texts'
import { memoryChanged, memoryChangedIn, standingIn, type MemoryKind } from '../../story/stamps'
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
    const countIn = entity && mentions.counter(known, entity)
    const remembered = new Set(uses.filter(({ ownerId }) => ownerId === entityId).map(({ chapterId }) => chapterId))
    const chapter = order.chapters.slice(position).find(({ id }) => remembered.has(id) || countIn?.(id))
    if (chapter) next.set(entityId, chapter.id)
  }
  return next
}

/** Where the memory goes that must outlive its chapter: what later chapters use, and the author's own rulings. */
async function heirsOf(
  tx: Tx,
  { workId, chapterId }: ChapterRef,
  order: ChapterOrder,
  neighbourId: string,
): Promise<Map<string, string>> {
  const { position } = order.get(chapterId)
  const here = <Kind extends MemoryKind>(kind: Kind) => standingIn(tx, chapterId, kind)
  const heirs = await nextUses(
    tx,
    workId,
    order,
    (await here('entities')).map(({ id }) => id),
    position,
  )

  const threadUses = await usesOf(
    tx,
    workId,
    order,
    (await here('threads')).map(({ id }) => id),
  )
  const later = threadUses.filter((use) => order.positionOf(use.chapterId) > position)
  for (const use of later.sort((a, b) => order.positionOf(b.chapterId) - order.positionOf(a.chapterId))) {
    heirs.set(use.ownerId, use.chapterId ?? neighbourId)
  }

  const rulings = [
    ...(await here('notes')),
    ...(await here('facts')).filter(({ canon }) => canon),
    ...(await here('threadSteps')).filter(({ step }) => step === 'postponed' || step === 'abandoned'),
  ]
  for (const { id } of rulings) heirs.set(id, neighbourId)
  return heirs
}

/** Takes a chapter out of the book. Call it inside `reordering`. */
export async function putInTrash(tx: Tx, ref: ChapterRef, order: ChapterOrder, merged = false): Promise<void> {
  const { chapterId } = ref
  await assertUnlocked(tx, ref)
  const { position, sortKey } = order.get(chapterId)
  const neighbour = order.at(position - 1) ?? order.at(position + 1)
  if (!neighbour) throw invalid('only_chapter', 'A work keeps at least one chapter.')

  const lent: Trashed['lent'] = []
  const heirs = await heirsOf(tx, ref, order, neighbour.id)
  for (const [id, heirId] of heirs) {
    lent.push(
      await tx.db
        .selectFrom('memories')
        .select(['id', 'evidence', 'place'])
        .where('id', '=', id)
        .executeTakeFirstOrThrow(),
    )
    // In a later chapter it comes first, and in an earlier one last.
    const place = order.positionOf(heirId) > position ? -1 : null
    await tx.db.updateTable('memories').set({ chapterId: heirId, evidence: null, place }).where('id', '=', id).execute()
  }

  const trashed: Trashed = {
    sortKey,
    at: new Date().toISOString(),
    bounds: await moveBounds(tx, chapterId, neighbour.id),
    lent,
    merged,
  }
  await tx.db
    .updateTable('chapters')
    .set({ sortKey: null, trashed: JSON.stringify(trashed) })
    .where('id', '=', chapterId)
    .execute()
  tx.changed('chapters', chapterId)
  memoryChangedIn(tx, [chapterId, ...new Set(heirs.values())])
}

export async function restoreChapter(tx: Tx, ref: ChapterRef): Promise<void> {
  const { workId, chapterId } = ref
  const row = await tx.db
    .selectFrom('chapters')
    .select(['trashed', 'volumeId'])
    .where((eb) => eb.and({ id: chapterId, workId }))
    .executeTakeFirst()
  const { sortKey, bounds, lent } = found(row?.trashed?.merged ? null : row?.trashed, 'chapter in the trash')
  await reordering(tx, workId, async (order) => {
    const position = order.chapters.filter((chapter) => chapter.sortKey < sortKey).length + 1
    await place(tx, ref, position, order.at(position)?.volumeId === row?.volumeId ? 'next' : 'previous')
    // It was all that its volume had, or else that volume is one of its neighbours'.
    const between = order.at(position - 1)?.volumeId !== order.at(position)?.volumeId
    if (between && !order.chapters.some(({ volumeId }) => volumeId === row?.volumeId)) {
      await tx.db.updateTable('chapters').set({ volumeId: row?.volumeId }).where('id', '=', chapterId).execute()
      tx.changed('chapters', chapterId)
    }
  })

  for (const { stepId, bound } of bounds) {
    const offset = bound === 'dueToChapterId' ? 'dueToOffset' : 'dueFromOffset'
    await tx.db
      .updateTable('threadSteps')
      .set({ [bound]: chapterId, [offset]: 0 })
      .where('id', '=', stepId)
      .execute()
    tx.changed('threads')
  }
  for (const { id, evidence, place } of lent) {
    memoryChanged(
      tx,
      await tx.db.selectFrom('memories').select(['id', 'kind', 'chapterId']).where('id', '=', id).execute(),
    )
    await tx.db
      .updateTable('memories')
      .set({ chapterId, evidence: jsonOrNull(evidence), place })
      .where('id', '=', id)
      .execute()
  }
  memoryChangedIn(tx, [chapterId])
  // Names may have been added while it was away.
  await indexMentions(tx, workId, new Map([[chapterId, (await textOf(tx, ref)).plain]]))
}
