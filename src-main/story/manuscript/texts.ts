import { found } from '@shared/errors'
import type { Doc } from '@shared/prose/document'
import type { Session } from '../../store/store'

export interface ChapterRef {
  workId: string
  chapterId: string
}

export interface StoredText extends ChapterRef {
  revision: number
  doc: Doc
  plain: string
  /** Of `plain`: it changes with the words, and not with marks or blank lines. */
  hash: string
}

export async function textOf({ db }: Session, { workId, chapterId }: ChapterRef): Promise<StoredText> {
  const row = await db
    .selectFrom('chapterTexts')
    .selectAll()
    .where('workId', '=', workId)
    .where('chapterId', '=', chapterId)
    .executeTakeFirst()
  return found(row, 'chapter')
}

export async function plainTextsOf({ db }: Session, chapterIds: readonly string[]): Promise<Map<string, string>> {
  const rows = await db
    .selectFrom('chapterTexts')
    .select(['chapterId', 'plain'])
    .where((eb) => eb('chapterId', '=', eb.fn.any(eb.val(chapterIds))))
    .execute()
  return new Map(rows.map(({ chapterId, plain }) => [chapterId, plain]))
}
