import { sql } from 'kysely'
import type { Version } from '@shared/contract/chapters'
import { found } from '@shared/errors'
import { originShares, type Doc } from '@shared/prose/document'
import { newId } from '../../store/ids'
import type { Session, Tx } from '../../store/store'
import type { ChapterRef } from './texts'
import { workOf } from './works'

/** Keeps a text as a version, with its attribution, and returns its id. */
export async function keepVersion(
  tx: Tx,
  { workId, chapterId, revision, doc }: ChapterRef & { revision: number | null; doc: Doc },
  reason: Version['reason'],
  decisionId?: string,
): Promise<string> {
  const id = newId('version')
  await tx.db
    .insertInto('versions')
    .values({ id, workId, chapterId, revision, reason, decisionId, doc: JSON.stringify(doc) })
    .execute()
  const shares = originShares(doc, (await workOf(tx, workId)).language)
  const rows = shares.map((share) => ({ workId, versionId: id, ...share }))
  if (rows.length > 0) await tx.db.insertInto('attributions').values(rows).execute()
  tx.changed('versions', chapterId)
  return id
}

type VersionRef = ChapterRef & { versionId: string }

export async function nameVersion(tx: Tx, { versionId: id, ...ref }: VersionRef, name: string): Promise<void> {
  const named = tx.db
    .updateTable('versions')
    .set({ name })
    .where((eb) => eb.and({ id, ...ref }))
  found(await named.returning('id').executeTakeFirst(), 'version')
  tx.changed('versions', ref.chapterId)
}

/** The first version of chapters that were just imported, copied inside the database: a book is large. */
export async function keepImportedVersions(tx: Tx, chapterIds: readonly string[]): Promise<void> {
  if (chapterIds.length === 0) return
  await sql`
    WITH kept AS (
      INSERT INTO versions (id, work_id, chapter_id, revision, reason, doc)
      SELECT new.id, work_id, chapter_id, revision, 'import', doc
      FROM unnest(${chapterIds.map(() => newId('version'))}::text[], ${chapterIds}::text[]) AS new (id, chapter_id)
      JOIN chapter_texts USING (chapter_id)
      RETURNING id, work_id, chapter_id)
    INSERT INTO attributions (work_id, version_id, origin, length)
    SELECT kept.work_id, kept.id, 'imported', length FROM kept JOIN chapters ON chapters.id = kept.chapter_id
  `.execute(tx.db)
}

/** By time, not by revision: a merge brings along versions that were numbered in another chapter. */
export function latestVersion({ db }: Session, chapterId: string) {
  return db
    .selectFrom('versions')
    .select(['id', 'revision', 'createdAt'])
    .where('chapterId', '=', chapterId)
    .where('revision', 'is not', null)
    .orderBy('id', 'desc')
    .limit(1)
    .executeTakeFirst()
}

export function listVersions({ db }: Session, { workId, chapterId }: ChapterRef): Promise<Version[]> {
  return db
    .selectFrom('versions as v')
    .leftJoin('attributions as a', 'a.versionId', 'v.id')
    .select([
      'v.id',
      'v.reason',
      'v.name',
      'v.createdAt',
      sql<number>`coalesce(sum(a.length), 0)`.as('length'),
      sql<number>`coalesce(sum(a.length) FILTER (WHERE a.origin = 'generated'), 0)`.as('generatedLength'),
    ])
    .where('v.workId', '=', workId)
    .where('v.chapterId', '=', chapterId)
    .groupBy('v.id')
    .orderBy('v.id', 'desc')
    .execute()
}

export async function versionDoc({ db }: Session, ref: VersionRef): Promise<Doc> {
  const row = await db
    .selectFrom('versions')
    .select('doc')
    .where('id', '=', ref.versionId)
    .where('workId', '=', ref.workId)
    .where('chapterId', '=', ref.chapterId)
    .executeTakeFirst()
  return found(row, 'version').doc
}
