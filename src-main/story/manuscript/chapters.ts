import { generateKeyBetween } from 'fractional-indexing'
import type { ChapterKind, ListedChapter } from '@shared/contract/chapters'
import { docFromText } from '@shared/prose/document'
import { newId } from '../../store/ids'
import { inBatches, type Session, type Tx } from '../../store/store'
import { pinWindows } from '../kinds/threads/windows'
import { orderOf } from './order'
import { prepareText, type PreparedText } from './prepared-text'
import { bySortKey, trashedSlots } from './slots'
import { keepImportedVersions } from './versions'
import { workOf } from './works'

export async function listChapters(session: Session, workId: string): Promise<ListedChapter[]> {
  await workOf(session, workId)
  const rows = await session.db.selectFrom('chapters').select(['id', 'length']).where('workId', '=', workId).execute()
  const lengths = new Map(rows.map(({ id, length }) => [id, length]))
  const { chapters } = await orderOf(session, workId)
  return chapters.map(({ id, kind, title, status, volumeId, volume, position, number }) => {
    const length = lengths.get(id) ?? 0
    return { id, kind, title, status, volumeId, volume, position, number, length }
  })
}

export interface NewChapter {
  kind: ChapterKind
  title: string
  sourceHeading?: string | null
  /** The title of the volume that starts with this chapter. Without one, it joins the volume before it. */
  opensVolume?: string | null
  /** Imported text, which counts as accepted. Without it the chapter is planned. */
  text?: PreparedText
}

/** Adds chapters at the book's end, and returns their ids. Imported text is for a work that has no names to index. */
export async function appendChapters(
  tx: Tx,
  workId: string,
  chapters: readonly NewChapter[],
  onProgress?: (done: number) => Promise<void>,
): Promise<string[]> {
  const blank = prepareText(docFromText(''), (await workOf(tx, workId)).language)
  const last = (await orderOf(tx, workId)).chapters.at(-1)
  const ends = [last, (await trashedSlots(tx, workId)).at(-1)].flatMap((slot) => slot ?? [])
  let sortKey = ends.sort(bySortKey).at(-1)?.sortKey ?? null
  let volumeId = last?.volumeId ?? null
  const ids: string[] = []

  for (const batch of inBatches(chapters, 100)) {
    const volumes: { id: string; workId: string; title: string }[] = []
    const rows = batch.map(({ opensVolume, text, ...fields }) => {
      if (opensVolume) volumes.push({ id: (volumeId = newId('volume')), workId, title: opensVolume })
      sortKey = generateKeyBetween(sortKey, null)
      const status = text ? ('accepted' as const) : ('planned' as const)
      const { docJson: doc, length, ...derived } = text ?? blank
      const id = newId('chapter')
      return {
        chapter: { ...fields, id, workId, volumeId, sortKey, status, length },
        text: { chapterId: id, workId, doc, ...derived },
      }
    })
    const added = rows.map(({ chapter }) => chapter)
    const texts = rows.map(({ text }) => text)
    if (volumes.length > 0) await tx.db.insertInto('volumes').values(volumes).execute()
    await tx.db.insertInto('chapters').values(added).execute()
    await tx.db.insertInto('chapterTexts').values(texts).execute()
    const imported = added.filter(({ status }) => status === 'accepted').map(({ id }) => id)
    await keepImportedVersions(tx, imported)
    ids.push(...added.map(({ id }) => id))
    await onProgress?.(ids.length)
  }

  await pinWindows(tx, workId)
  return ids
}

export async function setStatus(tx: Tx, chapterId: string, status: ListedChapter['status']): Promise<void> {
  const settled = status === 'accepted' && { emptied: null }
  await tx.db
    .updateTable('chapters')
    .set({ status, ...settled })
    .where('id', '=', chapterId)
    .execute()
}
