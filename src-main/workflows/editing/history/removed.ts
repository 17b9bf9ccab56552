import type { Selectable } from 'kysely'
import type { Args, Output } from '@shared/contract'
import type { Field, FieldPart, HistoryHit, Removed } from '@shared/contract/history'
import { found, toFailure } from '@shared/errors'
import type { Doc } from '@shared/prose/document'
import { Finder } from '@shared/prose/finder'
import { landmarksOf, withPassage } from '@shared/prose/put-back'
import { cachedByChapter } from '../../../store/cache'
import type { Tables } from '../../../store/schema'
import type { Session, Tx } from '../../../store/store'
import { writeText } from '../../../story/manuscript/editing'
import { orderOf } from '../../../story/manuscript/order'
import { upTo } from '../../../story/manuscript/output'
import { isBack, setPassages, type Passage } from '../../../story/manuscript/removals'
import { textOf, type ChapterRef, type StoredText } from '../../../story/manuscript/texts'
import { docOfVersion } from '../../../story/manuscript/versions'
import { workOf } from '../../../story/manuscript/works'
import { putBackInField, readField } from './fields'

type Removal = Omit<Selectable<Tables['removals']>, 'workId'>

const removalsOf = ({ db }: Session, workId: string) =>
  db
    .selectFrom('removals')
    .select(['id', 'chapterId', 'volumeId', 'versionId', 'part', 'passages', 'removedAt'])
    .where('workId', '=', workId)

/** Searched in memory, as the book's text is. */
const removalsInMemory = cachedByChapter(['removals'], (session, workId) => removalsOf(session, workId).orderBy('id'))

const fieldOf = (workId: string, { part, chapterId, volumeId }: Removal): Field => ({
  workId,
  part: part as FieldPart,
  chapterId: chapterId ?? undefined,
  volumeId: volumeId ?? undefined,
})

/** A chapter's text with its notes, also in the trash. */
async function chapterText(session: Session, workId: string, chapterId: string): Promise<string> {
  const texts = session.db.selectFrom('chapterTexts').select(['plain', 'noted'])
  const row = await texts.where((eb) => eb.and({ workId, chapterId })).executeTakeFirst()
  return row?.noted ?? row?.plain ?? ''
}

/** Tells whether a passage is back in the text that it was removed from, and reads each text once. */
function returnsIn(session: Session, workId: string): (removal: Removal, passage: Passage) => Promise<boolean> {
  const texts = new Map<string, Promise<string>>()
  function read(removal: Removal): Promise<string> {
    if (removal.part === 'text') return chapterText(session, workId, found(removal.chapterId, 'chapter'))
    return readField(session, fieldOf(workId, removal)).catch((error: unknown) => {
      // Its chapter or its volume has left the book.
      if (toFailure(error).code === 'not_found') return ''
      throw error
    })
  }
  function present(removal: Removal): Promise<string> {
    const key = [removal.part, removal.chapterId, removal.volumeId].join()
    const text = texts.get(key) ?? read(removal)
    texts.set(key, text)
    return text
  }
  return async (removal, passage) =>
    isBack(passage, await present(removal)) ||
    (passage.movedTo !== undefined &&
      (await present({ ...removal, chapterId: passage.movedTo })).includes(passage.text))
}

function removedOf({ id, part, chapterId, volumeId, versionId, removedAt }: Removal, { text }: Passage): Removed {
  return { removalId: id, part: part as Removed['part'], chapterId, volumeId, versionId, text, at: removedAt }
}

export async function listRemoved(
  session: Session,
  { workId, chapterId, volumeId, parts }: Args<'history.removed'>,
): Promise<Removed[]> {
  await workOf(session, workId)
  const removals = await removalsOf(session, workId)
    .where((eb) => eb.and({ chapterId: chapterId ?? null, ...(volumeId && { volumeId }) }))
    .where((eb) => (parts ? eb('part', 'in', parts) : eb.lit(true)))
    .orderBy('removedAt', 'desc')
    .orderBy('id', 'desc')
    .execute()
  const hasReturned = returnsIn(session, workId)
  const listed: Removed[] = []
  for (const removal of removals)
    for (const passage of removal.passages)
      if (!(await hasReturned(removal, passage))) listed.push(removedOf(removal, passage))
  return listed
}

/** The chapters that have left the book, with the title of each and the text of each that is in the trash. */
async function chaptersGone(session: Session, workId: string) {
  const rows = await session.db
    .selectFrom('chapters')
    .select(['id', 'title', 'trashed'])
    .where((eb) => eb('workId', '=', workId).and('sortKey', 'is', null))
    .execute()
  const gone = new Map<string | null, HistoryHit['gone']>()
  const texts: Omit<HistoryHit, 'excerpt' | 'gone'>[] = []
  for (const { id: chapterId, title, trashed } of rows) {
    const { at = '', merged = false } = trashed ?? {}
    const place = { removalId: null, versionId: null, volumeId: null, chapterId, at }
    gone.set(chapterId, { title, merged })
    texts.push({ ...place, part: 'title', text: title })
    if (!merged) texts.push({ ...place, part: 'text', text: await chapterText(session, workId, chapterId) })
  }
  return { gone, texts }
}

export async function searchHistory(
  session: Session,
  { workId, text: words, limit }: Args<'history.search'>,
): Promise<Output<'history.search'>> {
  await workOf(session, workId)
  const finder = new Finder({ text: words })
  const matches = ({ text }: { text: string }) => finder.find(text, 1).length > 0
  const { gone, texts } = await chaptersGone(session, workId)
  const hitOf = (each: (typeof texts)[number]): HistoryHit => ({
    ...each,
    excerpt: finder.excerpt(each.text, finder.find(each.text, 1)[0] ?? 0),
    gone: gone.get(each.chapterId) ?? null,
  })

  // Chapters are taken by their latest removal, and left once none of the rest can be late enough to be shown.
  const chapters = Array.from((await removalsInMemory(session, workId)).values(), (removals) => ({
    removals,
    latest: removals.reduce((latest, { removedAt }) => (removedAt > latest ? removedAt : latest), ''),
  })).sort((a, b) => latestFirst({ at: a.latest }, { at: b.latest }))
  const hasReturned = returnsIn(session, workId)
  let best = texts.filter(matches).sort(latestFirst)
  for (const { removals, latest } of chapters) {
    if (latest < (best[limit]?.at ?? '')) break
    const count = best.length
    for (const removal of removals) {
      for (const passage of removal.passages)
        if (matches(passage) && !(await hasReturned(removal, passage))) best.push(removedOf(removal, passage))
    }
    if (best.length > count) best = best.sort(latestFirst).slice(0, limit + 1)
  }
  return { hits: best.slice(0, limit).map(hitOf), more: best.length > limit }
}

const latestFirst = (a: { at: string }, b: { at: string }): number => (a.at < b.at ? 1 : a.at > b.at ? -1 : 0)

/** The text that has a passage's place now: its chapter's, or that of one which has been split off from it. */
async function textAround(tx: Tx, ref: ChapterRef, source: Doc, passage: Passage): Promise<StoredText> {
  const [order, own, landmarks] = [await orderOf(tx, ref.workId), await textOf(tx, ref), landmarksOf(source, passage)]
  const holds = ({ doc }: StoredText, blockId: string) => doc.content.some(({ attrs }) => attrs.id === blockId)
  const halves = [own]
  for (const { id: chapterId } of order.chapters.slice(order.positionOf(ref.chapterId))) {
    const next = await textOf(tx, { ...ref, chapterId })
    if (!landmarks.some((id) => holds(next, id))) break
    halves.push(next)
  }
  return landmarks.flatMap((id) => halves.find((half) => holds(half, id)) ?? [])[0] ?? own
}

/** Returns the chapter that took the passage, if a split has made that another than the one asked for. */
export async function putBack(
  tx: Tx,
  { workId, removalId, text, into }: Args<'history.putBack'>,
): Promise<string | null> {
  const removal = found(await removalsOf(tx, workId).where('id', '=', removalId).executeTakeFirst(), 'removed text')
  const passage = found(
    removal.passages.find((each) => each.text === text),
    'removed text',
  )
  const { chapterId: own, versionId } = removal
  const chapterId = (await orderOf(tx, workId)).has(own) ? own : found(into, 'chapter')
  if (await returnsIn(tx, workId)({ ...removal, chapterId }, passage)) return null
  if (!versionId || !chapterId) {
    await putBackInField(tx, fieldOf(workId, { ...removal, chapterId }), text)
    return null
  }

  const source = await docOfVersion(tx, versionId)
  const old = await textAround(tx, { workId, chapterId }, source, passage)
  const { output } = await tx.db
    .selectFrom('versions')
    .select('output')
    .where('id', '=', versionId)
    .executeTakeFirstOrThrow()
  await writeText(
    tx,
    { old, doc: withPassage(old.doc, source, passage) },
    {
      counting: upTo(old.chapterId === own ? output : null),
    },
  )
  if (old.chapterId === chapterId) return null
  const moved = removal.passages.map((each) => (each === passage ? { ...each, movedTo: old.chapterId } : each))
  await setPassages(tx, removalId, moved)
  return old.chapterId
}
