import { sql } from 'kysely'
import { cachedPerWork } from '../../store/cache'
import type { JsonColumns } from '../../store/json-columns'
import { inBatches, type Session, type Tx } from '../../store/store'
import { bookText } from '../manuscript/texts'
import { rosterOf, type Entity, type KnownRoster } from './roster'

/** One chapter's entry in the mention index. */
export class Mentions {
  #joined: string | undefined

  constructor(readonly stretches: JsonColumns['stretches']) {}

  /** How often the chapter names each entity that `known` knows. */
  counts(known: KnownRoster): Map<Entity, number> {
    const counts = new Map<Entity, number>()
    for (const [stretch, count] of this.stretches) {
      for (const entity of known.namedIn(stretch)) counts.set(entity, (counts.get(entity) ?? 0) + count)
    }
    return counts
  }

  /** Like `counts`, for one entity with these names, and quick where it is absent. */
  countOf(known: KnownRoster, entity: Entity, names: readonly string[]): number {
    const joined = (this.#joined ??= this.stretches.map(([stretch]) => stretch).join('\n'))
    if (!names.some((name) => joined.includes(name))) return 0
    let total = 0
    for (const [stretch, count] of this.stretches) {
      for (const named of known.namedIn(stretch)) if (named === entity) total += count
    }
    return total
  }
}

async function readMentions({ db }: Session, workId: string, chapterIds?: string[]): Promise<[string, Mentions][]> {
  const all = db.selectFrom('mentions').select(['chapterId', 'stretches']).where('workId', '=', workId)
  const rows = await (chapterIds ? all.where('chapterId', 'in', chapterIds) : all).execute()
  return rows.map(({ chapterId, stretches }) => [chapterId, new Mentions(stretches)])
}

/** The mention index, by chapter. It comes from the text alone. */
export const mentionsOf = cachedPerWork<ReadonlyMap<string, Mentions>>(
  ['mentions'],
  async (session, workId) => new Map(await readMentions(session, workId)),
  async (session, workId, old, chapterIds) => new Map([...old, ...(await readMentions(session, workId, chapterIds))]),
)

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
          .doUpdateSet({ stretches: sql`excluded.stretches` })
          .where(sql<boolean>`mentions.stretches::text <> excluded.stretches::text`),
      )
      .returning('chapterId')
      .execute()
    if (changed.length > 20) tx.changed('mentions')
    else for (const { chapterId } of changed) tx.changed('mentions', chapterId)
  }
}

/** Past this many new names, indexing every chapter is quicker than looking for them. */
const fewNames = 300

/** Indexes again the chapters that hold any of these newly added names. */
export async function indexNewNames(tx: Tx, workId: string, names: readonly string[]): Promise<void> {
  if (names.length === 0) return
  const any = new RegExp(names.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|'))
  const holding = (await bookText(tx, workId)).filter(({ plain }) => names.length > fewNames || any.test(plain))
  await indexMentions(tx, workId, new Map(holding.map(({ chapter, plain }) => [chapter.id, plain])))
}
