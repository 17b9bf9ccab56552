import { found } from '@shared/errors'
import { addTo, groupBy } from '@shared/group-by'
import { partsOfName, withoutArticle } from '@shared/prose/name-parts'
import { NameMatcher } from '@shared/prose/names'
import { derived } from '../../../store/derived'
import type { Session } from '../../../store/store'
import { orderOf, type ChapterOrder } from '../../manuscript/order'
import type { Row } from '../../memory/stamps'
import { keptStanding } from '../../memory/standing-cache'

export interface Entity extends Pick<Row<'entities'>, 'id' | 'type' | 'name' | 'role' | 'chapterId'> {
  aliases: Row<'aliases'>[]
  /** The entity that this one turns out to be, and those that turn out to be this one. */
  merge?: Row<'merges'>
  masks: Entity[]
}

const longestRemembered = 40

export const isProtagonist = ({ role }: Entity): boolean => role === 'protagonist'

/** Every entity of a work under all its names, whenever they are revealed. */
export class Roster {
  readonly matcher: NameMatcher
  readonly #bearers = new Map<string, { entity: Entity; since: string | null }[]>()

  constructor(readonly byId: ReadonlyMap<string, Entity>) {
    const add = (name: string, entity: Entity, since: string | null) => addTo(this.#bearers, name, { entity, since })
    for (const entity of byId.values()) add(entity.name, entity, null)
    for (const entity of byId.values()) for (const alias of entity.aliases) add(alias.name, entity, alias.chapterId)
    this.matcher = new NameMatcher(this.#bearers.keys())
  }

  get(entityId: string): Entity {
    return found(this.byId.get(entityId), 'entity')
  }

  /** The entity whose own name it is comes first. */
  bearersOf(name: string): { entity: Entity; since: string | null }[] {
    return this.#bearers.get(name) ?? []
  }

  get names(): string[] {
    return [...this.#bearers.keys()]
  }
}

/** A person's given name or surname, or a thing's name without its article. */
const shortFormsOf = ({ type }: Entity, names: readonly string[]): string[] =>
  type === 'character' ? names.flatMap(partsOfName) : [withoutArticle(names[0] ?? '') ?? []].flat()

/** Who has each short form at any point of the story, by a name of their own. */
const shortFormsIn = derived((roster: Roster) => {
  const bearers = groupBy(roster.byId.values(), (entity) =>
    shortFormsOf(entity, [entity.name, ...entity.aliases.map(({ name }) => name)]),
  )
  return { bearers, matcher: new NameMatcher(bearers.keys()) }
})

const rosterFrom = derived(
  (entities: readonly Row<'entities'>[], aliases: readonly Row<'aliases'>[], merges: readonly Row<'merges'>[]) => {
    const byId = new Map<string, Entity>()
    for (const { id, type, name, role, chapterId } of entities.toSorted((a, b) => (a.name < b.name ? -1 : 1)))
      byId.set(id, { id, type, name, role, chapterId, aliases: [], masks: [] })
    for (const alias of aliases) byId.get(alias.entityId)?.aliases.push(alias)
    for (const merge of merges) {
      const [mask, face] = [byId.get(merge.entityId), byId.get(merge.intoId)]
      if (mask && face) face.masks.push(Object.assign(mask, { merge }))
    }
    return new Roster(byId)
  },
)

export const rosterOf = async (session: Session, workId: string): Promise<Roster> =>
  rosterFrom(
    await keptStanding(session, workId, 'entities'),
    await keptStanding(session, workId, 'aliases'),
    await keptStanding(session, workId, 'merges'),
  )

/**
 * The roster as it stands after the chapter at `position`. Later entities and later names do not exist in it, and an
 * entity whose mask has come off by then is the one behind it.
 */
export class KnownRoster {
  readonly #found = new Map<string, Entity[]>()
  readonly #partBearers = new Map<string, Entity | undefined>()

  constructor(
    readonly roster: Roster,
    readonly order: ChapterOrder,
    readonly position: number,
    private readonly merging = true,
  ) {}

  /** The same point in the story, with every mask still on. */
  unmerged(): KnownRoster {
    return new KnownRoster(this.roster, this.order, this.position, false)
  }

  reached({ chapterId }: { chapterId: string | null }): boolean {
    return this.order.positionOf(chapterId) <= this.position
  }

  /** Who this id is by now; undefined if the story has not come to them. */
  get(entityId: string): Entity | undefined {
    const entity = this.roster.byId.get(entityId)
    if (!entity || !this.reached(entity)) return undefined
    return (
      (this.merging && entity.merge && this.reached(entity.merge) ? this.get(entity.merge.intoId) : undefined) ?? entity
    )
  }

  where(wanted: (entity: Entity) => boolean): Entity[] {
    const entities = new Set<Entity | undefined>()
    for (const entity of this.roster.byId.values()) if (wanted(entity)) entities.add(this.get(entity.id))
    return [...entities].filter((entity) => entity !== undefined)
  }

  /** The entity, and all that are known by now to be it. */
  selvesOf(entity: Entity): Entity[] {
    const unmasked = entity.masks.filter((mask) => mask.merge && this.reached(mask.merge) && this.reached(mask))
    return [entity, ...unmasked.flatMap((mask) => this.selvesOf(mask))]
  }

  /** Its own name first. */
  namesOf(entity: Entity): string[] {
    const names = this.selvesOf(entity).flatMap((self) => [
      self,
      ...self.aliases.filter((alias) => this.reached(alias)),
    ])
    return [...new Set(names.map(({ name }) => name))]
  }

  called(name: string): Entity | undefined {
    const bearer = this.roster
      .bearersOf(name)
      .find(({ entity, since }) => this.reached(entity) && this.reached({ chapterId: since }))
    return bearer && this.get(bearer.entity.id)
  }

  /** The entity behind each name in the text, and where that name stands, in order. */
  placesIn(text: string): { entity: Entity; at: number }[] {
    return this.roster.matcher
      .find(text, (name) => this.called(name) !== undefined)
      .flatMap(({ name, at }) => {
        const entity = this.called(name)
        return entity ? { entity, at } : []
      })
  }

  /** The only known entity that has this part of a name, such as a given name. */
  #bearerOfPart(part: string): Entity | undefined {
    const bearers = shortFormsIn(this.roster).bearers.get(part)
    if (!bearers || this.#partBearers.has(part)) return this.#partBearers.get(part)
    const [only, other] = new Set(
      bearers.flatMap((bearer) => {
        const entity = this.get(bearer.id)
        return entity && shortFormsOf(bearer, this.namesOf(entity)).includes(part) ? entity : []
      }),
    )
    this.#partBearers.set(part, other || this.called(part) ? undefined : only)
    return this.#partBearers.get(part)
  }

  #partsIn(text: string): { name: string }[] {
    return shortFormsIn(this.roster).matcher.find(text, (part) => this.#bearerOfPart(part) !== undefined)
  }

  /** Like `called`, or else the only one of whose name this is a part. */
  meantBy(name: string): Entity | undefined {
    return this.called(name) ?? this.#bearerOfPart(name)
  }

  /** Like `namedIn`, and then those whom the text calls by a part of their name. */
  meantIn(text: string): Entity[] {
    return [...this.namedIn(text), ...this.#partsIn(text).flatMap(({ name }) => this.#bearerOfPart(name) ?? [])]
  }

  /** Like `meantIn`, with the name or the part of one that means each. */
  mentionsIn(text: string): { entity: Entity; name: string }[] {
    return [
      ...this.roster.matcher.find(text, (name) => this.called(name) !== undefined),
      ...this.#partsIn(text),
    ].flatMap(({ name }) => {
      const entity = this.meantBy(name)
      return entity ? { entity, name } : []
    })
  }

  /** Like `placesIn`, without the places. A name, or a run of names, is resolved only once. */
  namedIn(text: string): Entity[] {
    const known = this.#found.get(text)
    if (known) return known
    const whole = this.called(text)
    const entities = whole ? [whole] : this.placesIn(text).map(({ entity }) => entity)
    if (text.length <= longestRemembered) this.#found.set(text, entities)
    return entities
  }
}

/** An author stays at one chapter, so the names that were resolved just before it and after it are worth keeping. */
const latestKnown = derived<[Roster, ChapterOrder], KnownRoster[]>(() => [])

function knownAfter(roster: Roster, order: ChapterOrder, position: number): KnownRoster {
  const latest = latestKnown(roster, order)
  const kept = latest.find((each) => each.position === position)
  if (kept) return kept
  const known = new KnownRoster(roster, order, position)
  latest.splice(0, latest.length, known, ...latest.slice(0, 2))
  return known
}

export const rosterAfter = async (session: Session, workId: string, position: number): Promise<KnownRoster> =>
  knownAfter(await rosterOf(session, workId), await orderOf(session, workId), position)

/** The roster after a chapter: by default after the last, and with null before the first. */
export async function rosterAsOf(session: Session, { workId, asOf }: { workId: string; asOf?: string | null }) {
  const order = await orderOf(session, workId)
  return rosterAfter(session, workId, asOf ? order.get(asOf).position : asOf === null ? 0 : order.chapters.length)
}
