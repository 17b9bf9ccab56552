import { sql } from 'kysely'
import { cachedPerWork } from '../../store/cache'
import type { JsonColumns } from '../../store/json-columns'
import { inBatches, type Session, type Tx } from '../../store/store'
import { rosterOf, type Entity, type KnownRoster } from './roster'

export type Stretches = JsonColumns['stretches']

async function readMentions({ db }: Session, workId: string, chapterIds?: string[]): Promise<[string, Stretches][]> {
  const all = db.selectFrom('mentions').select(['chapterId', 'stretches']).where('workId', '=', workId)
  const rows = await (chapterIds ? all.where('chapterId', 'in', chapterIds) : all).execute()
  return rows.map(({ chapterId, stretches }) => [chapterId, stretches])
}

/** The mention index, by chapter. */
export const mentionsOf = cachedPerWork<ReadonlyMap<string, Stretches>>(
  ['mentions'],
  async (session, workId) => new Map(await readMentions(session, workId)),
  async (session, workId, old, chapterIds) => new Map([...old, ...(await readMentions(session, workId, chapterIds))]),
)

/** How often a chapter names each entity that `known` knows. */
export function countMentions(stretches: Stretches | undefined, known: KnownRoster): Map<Entity, number> {
  const counts = new Map<Entity, number>()
  for (const [stretch, count] of stretches ?? []) {
    for (const entity of known.namedIn(stretch)) counts.set(entity, (counts.get(entity) ?? 0) + count)
  }
  return counts
}

/** Indexes these plain texts, by chapter id. */
export async function indexMentions(tx: Tx, workId: string, texts: ReadonlyMap<string, string>): Promise<void> {
  const { matcher } = await rosterOf(tx, workId)
  const rows = Array.from(texts, ([chapterId, plain]) => ({
    chapterId,
    workId,
    stretches: JSON.stringify([...matcher.stretches(plain)]),
  }))
  for (const batch of inBatches(rows)) {
    const changed = await tx.db
      .insertInto('mentions')
      .values(batch)
      .onConflict((conflict) =>
        conflict
          .column('chapterId')
          .doUpdateSet((eb) => ({ stretches: sql`${eb.ref('excluded.stretches')}` }))
          .where(sql<boolean>`mentions.stretches::text <> excluded.stretches::text`),
      )
      .returning('chapterId')
      .execute()
    for (const { chapterId } of changed) tx.changed('mentions', chapterId)
  }
}

/** Past this many new names, reading every chapter is quicker than asking which hold one. */
const fewNames = 8

/** Indexes again the chapters that hold any of these newly added names. */
export async function indexNewNames(tx: Tx, workId: string, names: readonly string[]): Promise<void> {
  if (names.length === 0) return
  const rows = await tx.db
    .selectFrom('chapterTexts')
    .select(['chapterId', 'plain'])
    .where('workId', '=', workId)
    .$if(names.length <= fewNames, (query) =>
      query.where(sql<boolean>`plain LIKE ANY (${names.map((name) => `%${name.replace(/[\\%_]/g, '\\$&')}%`)})`),
    )
    .execute()
  await indexMentions(tx, workId, new Map(rows.map(({ chapterId, plain }) => [chapterId, plain])))
}
