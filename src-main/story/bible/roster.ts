import { NameMatcher } from '@shared/prose/names'
import { cachedPerWork } from '../../store/cache'
import type { Session } from '../../store/store'
import { orderOf, type ChapterOrder } from '../manuscript/order'

export interface Entity {
  id: string
  type: string
  name: string
  role: string | null
  chapterId: string | null
  aliases: { name: string; chapterId: string | null }[]
}

export const isProtagonist = ({ role }: Entity): boolean => role === 'protagonist'

/** Every entity of a work under all its names, whenever they are revealed. */
export class Roster {
  readonly matcher: NameMatcher
  readonly #bearers = new Map<string, { entity: Entity; since: string | null }[]>()

  constructor(readonly entities: readonly Entity[]) {
    const add = (name: string, entity: Entity, since: string | null) =>
      this.#bearers.set(name, [...this.bearersOf(name), { entity, since }])
    for (const entity of entities) add(entity.name, entity, null)
    for (const entity of entities) for (const alias of entity.aliases) add(alias.name, entity, alias.chapterId)
    this.matcher = new NameMatcher(this.#bearers.keys())
  }

  /** The entity whose own name it is comes first. */
  bearersOf(name: string): { entity: Entity; since: string | null }[] {
    return this.#bearers.get(name) ?? []
  }
}

export const rosterOf = cachedPerWork(['names'], async ({ db }, workId) => {
  const rows = await db
    .selectFrom('entities')
    .select(['id', 'type', 'name', 'role', 'chapterId'])
    .where('workId', '=', workId)
    .orderBy('name')
    .execute()
  const entities = new Map(rows.map((row): [string, Entity] => [row.id, { ...row, aliases: [] }]))
  const aliases = await db.selectFrom('aliases').selectAll().where('workId', '=', workId).orderBy('name').execute()
  for (const { entityId, name, chapterId } of aliases) entities.get(entityId)?.aliases.push({ name, chapterId })
  return new Roster([...entities.values()])
})

/** The roster as it stands after the chapter at `position`: later entities and later names do not exist in it. */
export class KnownRoster {
  readonly #found = new Map<string, Entity[]>()

  constructor(
    private readonly roster: Roster,
    private readonly order: ChapterOrder,
    readonly position: number,
  ) {}

  #reached(chapterId: string | null): boolean {
    return this.order.positionOf(chapterId) <= this.position
  }

  where(wanted: (entity: Entity) => boolean): Entity[] {
    return this.roster.entities.filter((entity) => wanted(entity) && this.#reached(entity.chapterId))
  }

  aliasesOf(entity: Entity): string[] {
    return entity.aliases.filter(({ chapterId }) => this.#reached(chapterId)).map(({ name }) => name)
  }

  called(name: string): Entity | undefined {
    const bearers = this.roster.bearersOf(name)
    return bearers.find(({ entity, since }) => this.#reached(entity.chapterId) && this.#reached(since))?.entity
  }

  /** The entity behind each name in the text, in order, repeats too. */
  namedIn(text: string): Entity[] {
    const known = this.#found.get(text)
    if (known) return known
    const names = this.roster.matcher.find(text, (name) => this.called(name) !== undefined)
    const entities = names.flatMap((name) => this.called(name) ?? [])
    this.#found.set(text, entities)
    return entities
  }
}

export async function rosterAfter(session: Session, workId: string, position: number): Promise<KnownRoster> {
  return new KnownRoster(await rosterOf(session, workId), await orderOf(session, workId), position)
}
