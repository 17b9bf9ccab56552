import { sql } from 'kysely'
import { addTo } from '@shared/group-by'
import { cachedPerWork } from '../../../store/cache'
import type { JsonColumns } from '../../../store/json-columns'
import { inBatches, type Session, type Tx } from '../../../store/store'
import { bookText } from '../../manuscript/texts'
import { rosterOf, type Entity, type KnownRoster } from './roster'

type Stretches = JsonColumns['stretches']
type Counter = (chapterId: string) => number

/** Where a work's text has which names. It comes from the text alone. */
export class Mentions {
  constructor(
    private readonly byChapter: ReadonlyMap<string, Stretches> = new Map(),
    /** For each stretch, the chapters that have or once had it. It only grows, so every later index shares it. */
    private readonly places = new Map<string, Set<string>>(),
    /** Those stretches, under each of their characters. */
    private readonly byCharacter = new Map<string, string[]>(),
  ) {}

  with(rows: readonly { chapterId: string; stretches: Stretches }[]): Mentions {
    const byChapter = new Map(this.byChapter)
    for (const { chapterId, stretches } of rows) {
      byChapter.set(chapterId, stretches)
      for (const [stretch] of stretches) {
        if (this.places.get(stretch)?.add(chapterId)) continue
        this.places.set(stretch, new Set([chapterId]))
        for (const character of new Set(stretch.split(''))) addTo(this.byCharacter, character, stretch)
      }
    }
    return new Mentions(byChapter, this.places, this.byCharacter)
  }

  /** How often a chapter names each entity that `known` knows. */
  counts(chapterId: string, known: KnownRoster): Map<Entity, number> {
    const counts = new Map<Entity, number>()
    for (const [stretch, count] of this.byChapter.get(chapterId) ?? []) {
      for (const entity of known.namedIn(stretch)) counts.set(entity, (counts.get(entity) ?? 0) + count)
    }
    return counts
  }

  /** For any chapter, the total weight of its stretches that hold one of these names. Undefined if no chapter has any. */
  weighed(names: readonly string[], weightOf: (stretch: string) => number): Counter | undefined {
    const stretches = new Set(
      names.flatMap((name) => this.byCharacter.get(name.slice(-1))?.filter((each) => each.includes(name)) ?? []),
    )
    const weighted = Array.from(stretches, (stretch) => ({
      stretch,
      weight: weightOf(stretch),
      chapters: this.places.get(stretch),
    })).filter(({ weight }) => weight > 0)
    if (weighted.length === 0) return undefined
    return (chapterId) => {
      let total = 0
      for (const { stretch, weight, chapters } of weighted) {
        if (chapters?.has(chapterId))
          total += weight * (this.byChapter.get(chapterId)?.find((each) => each[0] === stretch)?.[1] ?? 0)
      }
      return total
    }
  }

  /** Like `counts`, for one entity in any chapter. */
  counter(known: KnownRoster, entity: Entity): Counter | undefined {
    return this.weighed(
      known.namesOf(entity),
      (stretch) => known.namedIn(stretch).filter((named) => named === entity).length,
    )
  }
}

function readMentions({ db }: Session, workId: string, chapterIds?: string[]) {
  const all = db.selectFrom('mentions').select(['chapterId', 'stretches']).where('workId', '=', workId)
  return (chapterIds ? all.where('chapterId', 'in', chapterIds) : all).execute()
}

export const mentionsOf = cachedPerWork<Mentions>(
  ['mentions'],
  async (session, workId) => new Mentions().with(await readMentions(session, workId)),
  async (session, workId, old, chapterIds) => old.with(await readMentions(session, workId, chapterIds)),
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
    await tx.db
      .insertInto('mentions')
      .values(batch)
      .onConflict((conflict) =>
        conflict
          .column('chapterId')
          .doUpdateSet({ stretches: sql`excluded.stretches` })
          .where(sql<boolean>`mentions.stretches::text <> excluded.stretches::text`),
      )
      .execute()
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
