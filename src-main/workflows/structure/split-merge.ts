import { sql } from 'kysely'
import { invalid } from '@shared/errors'
import { appendDoc, blocksOf, plainText } from '@shared/prose/document'
import { docOfBlocks } from '@shared/prose/rewrite'
import type { Tx } from '../../store/store'
import { addDigest, digestRows } from '../../story/bible/digests'
import { quotingMemories } from '../../story/evidence'
import { setStatus } from '../../story/manuscript/chapters'
import { assertUnlocked, replaceText } from '../../story/manuscript/editing'
import type { OrderedChapter } from '../../story/manuscript/order'
import { textOf, type ChapterRef } from '../../story/manuscript/texts'
import { joinOutlines } from '../../story/outline/plans'
import { memoryChangedIn } from '../../story/stamps'
import { moveBounds } from '../../story/threads/windows'
import { followText } from '../craft/follow-text'
import { steeringAfterMerge, steeringAfterSplit } from '../steering/follow-text'
import { insertChapter, reordering } from './placing'
import { putInTrash } from './trash'

const lengthOf = (blocks: readonly { text: string }[]): number => blocks.reduce((sum, { text }) => sum + text.length, 0)

/** The accepts whose text was in `fromId` now have it in `toId` too. */
async function spreadAccepts(tx: Tx, workId: string, fromId: string, toId: string): Promise<void> {
  await tx.db
    .updateTable('accepts')
    .set({ chapterIds: sql`array_append(chapter_ids, ${toId})` })
    .where('workId', '=', workId)
    .where(sql<boolean>`${fromId} = ANY (chapter_ids) AND NOT ${toId} = ANY (chapter_ids)`)
    .execute()
}

/** Quoted memory follows its block, the rest goes to the later half, and the digest is stale. The beats stay. */
export async function splitChapter(tx: Tx, ref: ChapterRef, blockId: string, title: string): Promise<string> {
  const { workId, chapterId } = ref
  const old = await textOf(tx, ref)
  const at = old.doc.content.findIndex(({ attrs }) => attrs.id === blockId)
  const [first, second] = [docOfBlocks(old.doc.content.slice(0, at)), docOfBlocks(old.doc.content.slice(at))]
  if (at < 0 || !plainText(first) || !plainText(second))
    throw invalid('nothing_to_split', 'A split needs text on both sides.')

  return reordering(tx, workId, async (order) => {
    const { position, kind, status } = order.get(chapterId)
    const laterId = await insertChapter(tx, workId, position + 1, { kind, title }, 'previous')
    const staying = blocksOf(first)
    const stayingIds = new Set(staying.map(({ id }) => id))
    const quotedInFirst = (await quotingMemories(tx, chapterId)).filter(({ evidence }) =>
      stayingIds.has(evidence?.blockId ?? ''),
    )
    await tx.db
      .updateTable('memories')
      .set({ chapterId: laterId, place: sql`place - ${lengthOf(staying)}` })
      .where('chapterId', '=', chapterId)
      .where('kind', '<>', 'digests')
      .where((eb) => eb.not(eb('id', '=', eb.fn.any(eb.val(quotedInFirst.map(({ id }) => id))))))
      .execute()
    await tx.db.updateTable('digests').set({ basis: '[]' }).where('chapterId', '=', chapterId).execute()
    await tx.db
      .updateTable('proposals')
      .set({ chapterId: laterId })
      .where('chapterId', '=', chapterId)
      .where(sql<boolean>`strpos(${plainText(first)}, quote) = 0`)
      .execute()
    memoryChangedIn(tx, [chapterId, laterId])
    await moveBounds(tx, chapterId, laterId, 'dueToChapterId')
    await spreadAccepts(tx, workId, chapterId, laterId)
    await followText(tx, chapterId, laterId)

    await replaceText(tx, old, first, 'split')
    await replaceText(tx, await textOf(tx, { workId, chapterId: laterId }), second, 'split')
    await setStatus(tx, laterId, status)
    await steeringAfterSplit(tx, ref, laterId)
    return laterId
  })
}

async function joinPlans(tx: Tx, ref: ChapterRef, next: ChapterRef): Promise<void> {
  await joinOutlines(tx, ref, next)
  await tx.db
    .updateTable('draftNotes')
    .set({ chapterId: ref.chapterId })
    .where('chapterId', '=', next.chapterId)
    .execute()
  tx.changed('plans', ref.chapterId)
}

/** Text, memory, beats and digests are joined. So are drafts and versions; the second chapter is then gone. */
export async function mergeWithNext(tx: Tx, ref: ChapterRef, next: OrderedChapter): Promise<void> {
  const { workId, chapterId } = ref
  const nextRef = { workId, chapterId: next.id }
  await assertUnlocked(tx, nextRef)
  await reordering(tx, workId, async (order) => {
    const [first, second] = [await textOf(tx, ref), await textOf(tx, nextRef)]
    const digests = [(await digestRows(tx, chapterId)).at(-1), (await digestRows(tx, next.id)).at(-1)]
    const length = lengthOf(blocksOf(first.doc))
    // What held at the first chapter's end must stay before all that the second changes.
    await tx.db
      .updateTable('memories')
      .set({ place: length })
      .where('chapterId', '=', chapterId)
      .where('place', 'is', null)
      .execute()
    await tx.db
      .updateTable('memories')
      .set({ chapterId, place: sql`CASE WHEN place < 0 THEN 0 ELSE place END + ${length + 1}` })
      .where('chapterId', '=', next.id)
      .where('kind', '<>', 'digests')
      .execute()
    memoryChangedIn(tx, [chapterId, next.id])
    await tx.db.updateTable('proposals').set({ chapterId }).where('chapterId', '=', next.id).execute()
    await tx.db
      .updateTable('candidates')
      .set({ chapterId })
      .where('chapterId', '=', next.id)
      .where('source', '=', 'model')
      .where('state', 'not in', ['accepted', 'merged'])
      .execute()
    tx.changed('candidates', chapterId)
    await spreadAccepts(tx, workId, next.id, chapterId)
    await followText(tx, next.id, chapterId)
    await steeringAfterMerge(tx, ref, next.id)
    await joinPlans(tx, ref, nextRef)

    const merged = await replaceText(tx, first, appendDoc(first.doc, second.doc), 'merge')
    await tx.db.updateTable('versions').set({ chapterId }).where('chapterId', '=', next.id).execute()
    const usable = digests.flatMap((digest) => (digest && digest.state !== 'stale' ? digest : []))
    const [earlier, later] = usable
    if (earlier) {
      await addDigest(
        tx,
        merged,
        usable.map(({ text }) => text).join('\n'),
        later ?? earlier,
        usable.flatMap(({ basis }) => basis),
      )
    }
    const statuses = [order.get(chapterId).status, next.status]
    if (merged.plain) await setStatus(tx, chapterId, statuses.includes('writing') ? 'writing' : 'accepted')
    await putInTrash(tx, nextRef, order, true)
  })
}
