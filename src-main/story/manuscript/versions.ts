import { sql } from 'kysely'
import type { Version } from '@shared/contract/chapters'
import { found } from '@shared/errors'
import { fullText, originShares, type Doc } from '@shared/prose/document'
import { removedPassages } from '@shared/prose/removed'
import { newId } from '../../store/ids'
import { jsonOrNull, type Session, type Tx } from '../../store/store'
import { applyDelta, deltaOf, type Delta } from './delta'
import { outputToday } from './output'
import { noteRemoved } from './removals'
import type { ChapterRef } from './texts'
import { workOf } from './works'

/** Stores a version as its difference from the one after it, and settles what was removed between the two. */
async function supersede(tx: Tx, ref: VersionRef, next: { id: string; doc: Doc; json: string }): Promise<void> {
  const { json, removedAt } = await tx.db
    .selectFrom('versions as v')
    .leftJoin('removals as r', 'r.versionId', 'v.id')
    .select([sql<string | null>`v.doc::text`.as('json'), 'r.removedAt'])
    .where('v.id', '=', ref.versionId)
    .executeTakeFirstOrThrow()
  if (json === null) return
  if (removedAt) {
    const rest = fullText(next.doc)
    await noteRemoved(tx, ref, removedPassages(fullText(JSON.parse(json) as Doc), rest), rest, removedAt)
  }
  const delta = JSON.stringify(deltaOf(json, next.json))
  if (delta.length > json.length / 2) return
  await tx.db
    .updateTable('versions')
    .set({ doc: null, delta, baseId: next.id })
    .where('id', '=', ref.versionId)
    .execute()
}

/** Keeps a text as a version, with its attribution, and returns its id. */
export async function keepVersion(
  tx: Tx,
  { workId, chapterId, revision, doc }: ChapterRef & { revision: number | null; doc: Doc },
  reason: Version['reason'],
  decisionId?: string,
): Promise<string> {
  const [id, json, createdAt] = [newId('version'), JSON.stringify(doc), new Date().toISOString()]
  const previous = revision === null ? undefined : await latestVersion(tx, chapterId)
  const output = jsonOrNull(await outputToday(tx, chapterId))
  await tx.db
    .insertInto('versions')
    .values({ id, workId, chapterId, revision, reason, decisionId, doc: json, output, compared: true, createdAt })
    .execute()
  if (previous) await supersede(tx, { workId, chapterId, versionId: previous.id }, { id, doc, json })
  const shares = originShares(doc, (await workOf(tx, workId)).language)
  const rows = shares.map((share) => ({ workId, versionId: id, ...share }))
  if (rows.length > 0) await tx.db.insertInto('attributions').values(rows).execute()
  return id
}

export type VersionRef = ChapterRef & { versionId: string }

export async function nameVersion(tx: Tx, { versionId: id, ...ref }: VersionRef, name: string): Promise<void> {
  const named = tx.db
    .updateTable('versions')
    .set({ name })
    .where((eb) => eb.and({ id, ...ref }))
  found(await named.returning('id').executeTakeFirst(), 'version')
}

/** The first version of chapters that were just imported, copied inside the database: a book is large. */
export async function keepImportedVersions(tx: Tx, chapterIds: readonly string[]): Promise<void> {
  if (chapterIds.length === 0) return
  await sql`
    WITH kept AS (
      INSERT INTO versions (id, work_id, chapter_id, revision, reason, doc, compared)
      SELECT new.id, work_id, chapter_id, revision, 'import', doc, true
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

/** The documents of these versions, by id. Read them only through this: most are stored as deltas. */
export async function versionDocs({ db }: Session, versionIds: readonly string[]): Promise<Map<string, Doc>> {
  const { rows } = await sql<{ id: string; json: string | null; delta: Delta | null; baseId: string | null }>`
    WITH RECURSIVE chain AS (
      SELECT id, base_id FROM versions WHERE id = ANY (${versionIds})
      UNION SELECT v.id, v.base_id FROM chain JOIN versions v ON v.id = chain.base_id)
    SELECT id, doc::text AS json, delta, base_id FROM versions WHERE id = ANY (ARRAY(SELECT id FROM chain))
    ORDER BY id DESC`.execute(db)
  const wanted = new Set(versionIds)
  const docs = new Map<string, Doc>()
  // A base is newer than the one version that rests on it.
  const bases = new Map<string | null, string>()
  for (const { id, json, delta, baseId } of rows) {
    const whole = json ?? applyDelta(delta ?? [], found(bases.get(baseId), 'base of a version'))
    bases.set(id, whole).delete(baseId)
    if (wanted.has(id)) docs.set(id, JSON.parse(whole) as Doc)
  }
  return docs
}

export const docOfVersion = async (session: Session, versionId: string): Promise<Doc> =>
  found((await versionDocs(session, [versionId])).get(versionId), 'version')

/** One of a chapter's versions. */
export async function versionOf(session: Session, { versionId: id, ...ref }: VersionRef) {
  const row = await session.db
    .selectFrom('versions')
    .select(['output', 'reason'])
    .where((eb) => eb.and({ id, ...ref }))
    .executeTakeFirst()
  return { ...found(row, 'version'), doc: await docOfVersion(session, id) }
}
