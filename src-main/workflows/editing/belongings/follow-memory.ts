import { sql } from 'kysely'
import { appendDoc, blocksOf, plainText, type Doc } from '@shared/prose/document'
import { sum } from '@shared/sum'
import type { Trashed } from '../../../store/json-columns'
import { jsonOrNull, type Tx } from '../../../store/store'
import { allKinds } from '../../../story/kinds'
import { addDigest, digestRows } from '../../../story/kinds/digests/digests'
import type { ChapterOrder } from '../../../story/manuscript/order'
import { textOf, type ChapterRef } from '../../../story/manuscript/texts'
import { standingIn, type MemoryKind } from '../../../story/memory/stamps'
import { moveBounds } from '../../../story/kinds/threads/windows'
import type { Rule, TrashRule } from './rules'
import { nextUses, ownerKinds, usesOf } from '../../../story/bible/dependents'

declare module '../../../store/json-columns' {
  interface Trashed {
    /** The chapter that took its bounds. */
    neighbourId?: string
  }
}

const lengthOf = (doc: Doc): number => sum(blocksOf(doc).map(({ text }) => text.length))

/** Quoted memory follows its block, and the rest goes to the later half. */
export const partMemory: Rule = (tx, { first, secondId }, { where }) =>
  tx.db
    .updateTable('memories')
    .set({ chapterId: secondId, place: sql`place - ${lengthOf(first)}` })
    .where(where)
    .where(sql<boolean>`coalesce(evidence ->> 'blockId', '') <> ALL (${blocksOf(first).map(({ id }) => id)})`)
    .execute()

export const joinMemory: Rule = async (tx, { first, firstId, undoing }, { where }) => {
  const length = lengthOf(first)
  // What held at the first chapter's end must stay before all that the second changes.
  if (!undoing) {
    await tx.db
      .updateTable('memories')
      .set({ place: length })
      .where((eb) => eb('chapterId', '=', firstId).and('place', 'is', null).and('kind', '<>', 'digests'))
      .execute()
  }
  await tx.db
    .updateTable('memories')
    .set({ chapterId: firstId, place: sql`CASE WHEN place < 0 THEN 0 ELSE place END + ${length + 1}` })
    .where(where)
    .execute()
}

/** A digest of the whole is true of neither half. */
export const outdateDigests: Rule = (tx, _, { where }) =>
  tx.db.updateTable('digests').set({ basis: '[]' }).where(where).execute()

export const joinDigests: Rule = async (tx, { workId, firstId, secondId, first, second, undoing }) => {
  const usableIn = async (chapterId: string) =>
    (await digestRows(tx, chapterId)).slice(-1).find(({ state }) => state !== 'stale')
  const [earlier, later] = [await usableIn(firstId), await usableIn(secondId)]
  // Undoing a split brings back the digest of the whole, which is better than one of its end.
  if (!later || (undoing && !earlier)) return
  const both = earlier ? [earlier, later] : [later]
  await addDigest(
    tx,
    { ...(await textOf(tx, { workId, chapterId: firstId })), plain: plainText(appendDoc(first, second)) },
    both.map(({ text }) => text).join('\n'),
    later,
    both.flatMap(({ basis }) => basis),
  )
}

/** Where the memory goes that must outlive its chapter: what later chapters use, and the author's own rulings. */
async function borrowersOf(
  tx: Tx,
  { workId, chapterId }: ChapterRef,
  order: ChapterOrder,
  neighbourId: string,
): Promise<Map<string, string>> {
  const { position } = order.get(chapterId)
  const here = <Kind extends MemoryKind>(kind: Kind) => standingIn(tx, chapterId, kind)
  const idsHere = async (kind: MemoryKind) => (await here(kind)).map(({ id }) => id)
  const heirs = await nextUses(tx, workId, order, await idsHere('entities'), position)

  const otherOwners = []
  for (const kind of ownerKinds) if (kind !== 'entities') otherOwners.push(...(await idsHere(kind)))
  const uses = await usesOf(tx, workId, order, otherOwners)
  const later = uses.filter((use) => order.positionOf(use.chapterId) > position)
  for (const use of later.sort((a, b) => order.positionOf(b.chapterId) - order.positionOf(a.chapterId))) {
    heirs.set(use.ownerId, use.chapterId ?? neighbourId)
  }

  for (const { table, outlivesChapter } of allKinds)
    if (outlivesChapter) for (const { id } of (await here(table)).filter(outlivesChapter)) heirs.set(id, neighbourId)
  return heirs
}

/**
 * A chapter may have been lent something, and have lent it on when it went to the trash itself. Once that is back with
 * its owner, this takes it off the chapter's list. Returns the records that had it.
 */
async function endLoans<List extends 'lent' | 'bounds'>(
  tx: Tx,
  workId: string,
  { at }: Trashed,
  list: List,
  isBack: (loan: Trashed[List][number]) => boolean,
): Promise<Trashed[]> {
  const later = await tx.db
    .selectFrom('chapters')
    .select(['id', 'trashed'])
    .where((eb) => eb('workId', '=', workId).and('sortKey', 'is', null))
    .where(sql`trashed ->> 'at'`, '>=', at)
    .execute()
  const ended: Trashed[] = []
  for (const { id, trashed } of later) {
    const loans: Trashed[List][number][] = trashed?.[list] ?? []
    if (!trashed || !loans.some(isBack)) continue
    ended.push(trashed)
    await tx.db
      .updateTable('chapters')
      .set({ trashed: JSON.stringify({ ...trashed, [list]: loans.filter((loan) => !isBack(loan)) }) })
      .where('id', '=', id)
      .execute()
  }
  return ended
}

export const lendMemory: TrashRule = {
  async leave(tx, ref, order, neighbourId) {
    const lent: Trashed['lent'] = []
    const heirs = await borrowersOf(tx, ref, order, neighbourId)
    for (const [id, chapterId] of heirs) {
      const stamp = tx.db.selectFrom('memories').select(['id', 'evidence', 'place']).where('id', '=', id)
      lent.push(await stamp.executeTakeFirstOrThrow())
      // In a later chapter it comes first, and in an earlier one last.
      const place = order.positionOf(chapterId) > order.positionOf(ref.chapterId) ? -1 : null
      await tx.db.updateTable('memories').set({ chapterId, evidence: null, place }).where('id', '=', id).execute()
    }
    return { lent }
  },

  async comeBack(tx, { workId, chapterId }, trashed) {
    for (const { id, evidence, place } of trashed.lent) {
      await tx.db
        .updateTable('memories')
        .set({ chapterId, evidence: jsonOrNull(evidence), place })
        .where('id', '=', id)
        .execute()
    }
    await endLoans(tx, workId, trashed, 'lent', (loan) => trashed.lent.some(({ id }) => id === loan.id))
  },
}

/** The bounds of payoff windows wait on a neighbour. One that the author has set anew meanwhile stays as it is. */
export const lendBounds: TrashRule = {
  leave: async (tx, { chapterId }, _, neighbourId) => ({
    bounds: await moveBounds(tx, chapterId, neighbourId),
    neighbourId,
  }),

  async comeBack(tx, { workId, chapterId }, trashed) {
    for (const { stepId, bound } of trashed.bounds) {
      const onward = await endLoans(
        tx,
        workId,
        trashed,
        'bounds',
        (loan) => loan.stepId === stepId && loan.bound === bound,
      )
      const holders = [trashed, ...onward].flatMap(({ neighbourId }) => neighbourId ?? [])
      const offset = bound === 'dueToChapterId' ? 'dueToOffset' : 'dueFromOffset'
      await tx.db
        .updateTable('threadSteps')
        .set({ [bound]: chapterId, [offset]: 0 })
        .where('id', '=', stepId)
        .$if(trashed.neighbourId !== undefined, (query) => query.where(bound, 'in', holders).where(offset, '=', 0))
        .execute()
    }
  },
}
