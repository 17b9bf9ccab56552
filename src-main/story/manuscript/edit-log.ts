import { sql, type Selectable } from 'kysely'
import type { EditKind, Left } from '@shared/contract/edits'
import { newId } from '../../store/ids'
import type { Tables } from '../../store/schema'
import type { Session, Tx } from '../../store/store'
import { orderOf } from './order'

/** What undoing each kind of edit needs. The file that makes an edit adds its line. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface Undoings {}

declare module '../../store/json-columns' {
  interface JsonColumns {
    undoing: object
  }
}

export type StoredEdit<Kind extends keyof Undoings> = Omit<Selectable<Tables['edits']>, 'undoing'> & {
  undoing: Undoings[Kind]
}

/** What an undo left, and whether it changed anything. */
export interface Outcome {
  left: Left[]
  changed: boolean
}

export const complete: Outcome = { left: [], changed: true }

/** Of the edits that do not split or merge, so many stay listed. A merge is the only way back to its second chapter. */
const mostKept = 50

export async function recordEdit<Kind extends EditKind & keyof Undoings>(
  tx: Tx,
  workId: string,
  kind: Kind,
  { chapterIds = [], words, count = 1 }: { chapterIds?: string[]; words: string[]; count?: number },
  undoing: Undoings[Kind],
): Promise<{ editId: string }> {
  const id = newId('edit')
  await tx.db
    .insertInto('edits')
    .values({ id, workId, kind, chapterIds, words, count, undoing: JSON.stringify(undoing) })
    .execute()
  await sql`
    DELETE FROM edits WHERE id IN (
      SELECT id FROM edits WHERE work_id = ${workId} AND kind NOT IN ('split', 'merge') ORDER BY id DESC OFFSET ${mostKept})
  `.execute(tx.db)
  return { editId: id }
}

/** Names what an undo leaves in a chapter, which may be in the trash, or with null in none. */
export async function leftIn(
  session: Session,
  workId: string,
  chapterId: string | null,
  why: Left['why'],
  words = '',
  entry: Left['entry'] = null,
): Promise<Left> {
  const order = await orderOf(session, workId)
  if (chapterId && order.has(chapterId)) {
    const { position, title } = order.get(chapterId)
    return { why, position, title, entry, words }
  }
  const row =
    chapterId &&
    (await session.db.selectFrom('chapters').select('title').where('id', '=', chapterId).executeTakeFirst())
  return { why, position: 0, title: row ? row.title : '', entry, words }
}

/** An undo that does nothing, because of this chapter. */
export const refusedBy = async (...about: Parameters<typeof leftIn>): Promise<Outcome> => ({
  left: [await leftIn(...about)],
  changed: false,
})

/** Why a chapter cannot be changed now, if it cannot. */
export async function whyClosed(session: Session, workId: string, chapterId: string): Promise<Left['why'] | undefined> {
  const order = await orderOf(session, workId)
  if (order.has(chapterId)) return order.get(chapterId).status === 'published' ? 'published' : undefined
  const row = await session.db.selectFrom('chapters').select('trashed').where('id', '=', chapterId).executeTakeFirst()
  return row?.trashed?.merged ? 'reshaped' : 'trashed'
}
