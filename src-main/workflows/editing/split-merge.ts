import type { ListedChapter } from '@shared/contract/chapters'
import { found, invalid } from '@shared/errors'
import { plainText, type Doc } from '@shared/prose/document'
import { docOfBlocks } from '@shared/prose/rewrite'
import type { Tx } from '../../store/store'
import { setStatus } from '../../story/manuscript/chapters'
import { assertUnlocked, replaceText } from '../../story/manuscript/editing'
import { orderOf, type OrderedChapter } from '../../story/manuscript/order'
import { textOf, type ChapterRef } from '../../story/manuscript/texts'
import {
  complete,
  recordEdit,
  refusedBy,
  whyClosed,
  type Outcome,
  type StoredEdit,
} from '../../story/manuscript/edit-log'
import { follow, unfollow, type Followed } from './belongings/follow'
import { joinDocs, partDoc, type Join } from './joined-text'
import { fits, insertChapter, place, reordering } from '../../story/placing'
import { takeOut } from './trash'

type Status = ListedChapter['status']

declare module '../../story/manuscript/edit-log' {
  interface Undoings {
    split: { followed: Followed }
    merge: {
      followed: Followed
      join: Join
      statuses: Record<'first' | 'second' | 'merged', Status>
      /** The second chapter was in another volume than the first. */
      acrossVolumes: boolean
    }
  }
}

const joinedStatus = (...statuses: Status[]): Status =>
  (['writing', 'accepted'] as const).find((status) => statuses.includes(status)) ?? 'planned'

/** The block and all after it become the next chapter. */
export async function splitChapter(tx: Tx, ref: ChapterRef, blockId: string, title: string) {
  const { workId, chapterId: firstId } = ref
  await assertUnlocked(tx, ref)
  const old = await textOf(tx, ref)
  const at = old.doc.content.findIndex(({ attrs }) => attrs.id === blockId)
  const [first, second] = [docOfBlocks(old.doc.content.slice(0, at)), docOfBlocks(old.doc.content.slice(at))]
  if (at < 0 || !plainText(first) || !plainText(second))
    throw invalid('nothing_to_split', 'A split needs text on both sides.')

  return reordering(tx, workId, async (order) => {
    const { position, kind, status, volumeId, title: own } = order.get(firstId)
    const secondId = await insertChapter(
      tx,
      workId,
      position + 1,
      { kind, title },
      { volume: { id: volumeId }, close: true },
    )
    const followed = await follow(tx, 'split', { workId, firstId, secondId, first, second })
    await replaceText(tx, old, first, 'split')
    await replaceText(tx, await textOf(tx, { workId, chapterId: secondId }), second, 'split')
    await setStatus(tx, secondId, status)
    const about = { chapterIds: [firstId, secondId], words: [own] }
    return { id: secondId, ...(await recordEdit(tx, workId, 'split', about, { followed })) }
  })
}

/** The second chapter leaves the book, and keeps its title, text, versions and plan for an undo. */
export async function mergeWithNext(tx: Tx, ref: ChapterRef, next: OrderedChapter) {
  const { workId, chapterId: firstId } = ref
  const nextRef = { workId, chapterId: next.id }
  for (const each of [ref, nextRef]) await assertUnlocked(tx, each)
  return reordering(tx, workId, async (order) => {
    const own = order.get(firstId)
    const [old, { doc: second }] = [await textOf(tx, ref), await textOf(tx, nextRef)]
    const followed = await follow(tx, 'merge', { workId, firstId, secondId: next.id, first: old.doc, second })
    const { doc, join } = joinDocs(old.doc, second)
    await replaceText(tx, old, doc, 'merge')
    const statuses = { first: own.status, second: next.status, merged: joinedStatus(own.status, next.status) }
    await setStatus(tx, firstId, statuses.merged)
    await takeOut(tx, next, { merged: true })
    const about = { chapterIds: [firstId, next.id], words: [own.title, next.title] }
    return recordEdit(tx, workId, 'merge', about, {
      followed,
      join,
      statuses,
      acrossVolumes: own.volumeId !== next.volumeId,
    })
  })
}

/** Splits and merges of one chapter are undone from the latest back, and only while it is open to change. */
async function obstacleTo(tx: Tx, { id, workId }: { id: string; workId: string }, chapterIds: string[]) {
  for (const chapterId of chapterIds) {
    const later = await tx.db
      .selectFrom('edits')
      .select('id')
      .where((eb) => eb('workId', '=', workId).and('id', '>', id).and('kind', 'in', ['split', 'merge']))
      .where((eb) => eb(eb.val(chapterId), '=', eb.fn.any('chapterIds')))
      .executeTakeFirst()
    const why = later ? 'reshaped' : await whyClosed(tx, workId, chapterId)
    if (why) return refusedBy(tx, workId, chapterId, why)
  }
  return undefined
}

export async function undoSplit(tx: Tx, edit: StoredEdit<'split'>): Promise<Outcome> {
  const { workId, chapterIds, undoing } = edit
  const [firstId = '', secondId = ''] = chapterIds
  const obstacle = await obstacleTo(tx, edit, chapterIds)
  if (obstacle) return obstacle
  return reordering(tx, workId, async (order) => {
    const [own, next] = [order.get(firstId), order.get(secondId)]
    if (next.position !== own.position + 1) return refusedBy(tx, workId, secondId, 'moved')
    const old = await textOf(tx, { workId, chapterId: firstId })
    const { doc: second } = await textOf(tx, { workId, chapterId: secondId })
    await unfollow(tx, 'split', { workId, firstId, secondId, first: old.doc, second }, undoing.followed)
    await replaceText(tx, old, joinDocs(old.doc, second, 'with blank lines').doc, 'merge')
    await setStatus(tx, firstId, joinedStatus(own.status, next.status))
    await takeOut(tx, next, { merged: true })
    return complete
  })
}

/** Puts the second chapter of a merge back, right after the first. */
async function bringBack(tx: Tx, ref: ChapterRef, after: OrderedChapter, acrossVolumes: boolean): Promise<void> {
  const { volumeId, trashed } = await tx.db
    .selectFrom('chapters')
    .select(['volumeId', 'trashed'])
    .where('id', '=', ref.chapterId)
    .executeTakeFirstOrThrow()
  const position = after.position + 1
  const own = acrossVolumes && fits((await orderOf(tx, ref.workId)).chapters, position, volumeId)
  const { sortKey } = found(trashed, 'merged chapter')
  await place(tx, ref, position, { volume: { id: own ? volumeId : after.volumeId }, sortKey, close: !own })
}

export async function undoMerge(tx: Tx, edit: StoredEdit<'merge'>): Promise<Outcome> {
  const { workId, chapterIds, undoing } = edit
  const [firstId = '', secondId = ''] = chapterIds
  const obstacle = await obstacleTo(tx, edit, [firstId])
  if (obstacle) return obstacle
  return reordering(tx, workId, async (order) => {
    const own = order.get(firstId)
    const secondRef = { workId, chapterId: secondId }
    const [merged, away] = [await textOf(tx, { workId, chapterId: firstId }), await textOf(tx, secondRef)]
    const { first, second } = partDoc(merged.doc, away.doc, undoing.join)
    await bringBack(tx, secondRef, own, undoing.acrossVolumes)
    await unfollow(tx, 'merge', { workId, firstId, secondId, first, second }, undoing.followed)

    // If the merged chapter has been accepted or reopened since, that holds for both.
    const statusOf = (doc: Doc, was: Status): Status => {
      if (!plainText(doc)) return 'planned'
      const status = own.status === undoing.statuses.merged ? was : own.status
      return status === 'planned' ? 'writing' : status
    }
    await replaceText(tx, merged, first, 'split')
    await setStatus(tx, firstId, statusOf(first, undoing.statuses.first))
    await replaceText(tx, away, second, 'split')
    await setStatus(tx, secondId, statusOf(second, undoing.statuses.second))
    return complete
  })
}
