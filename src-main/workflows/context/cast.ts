import type { ContextItem } from '@shared/contract/context'
import { countMentions, type Stretches } from '../../story/bible/mentions'
import { isProtagonist, type Entity, type KnownRoster } from '../../story/bible/roster'

export interface CastSources {
  known: KnownRoster
  /** The mention index of the chapters before this one, the latest first. */
  history: readonly (Stretches | undefined)[]
  /** The chapter's title, beats and notes. */
  plan: string
  previousEnding: string
  dueEntityIds: ReadonlySet<string>
}

export interface CastChoice {
  entity: Entity
  reason: ContextItem['reason']
}

/** How many chapters back the ranking looks. */
export const castMemory = 60

const halving = (age: number, halfLife: number): number => 0.5 ** (age / halfLife)

/** Entities that the text has shown, likeliest to appear first. */
function likelyCast({ known, history, previousEnding }: CastSources, named: readonly Entity[]): CastChoice[] {
  const scores = new Map<Entity, { recent: number; companion: number }>()
  const credit = (entity: Entity, reason: 'recent' | 'companion', points: number) => {
    const score = scores.get(entity) ?? { recent: 0, companion: 0 }
    score[reason] += points
    scores.set(entity, score)
  }
  const appearances = new Map(named.map((entity) => [entity, 0]))

  history.forEach((stretches, age) => {
    const counts = countMentions(stretches, known)
    const most = Math.max(...counts.values())
    const presence = (entity: Entity) => Math.sqrt((counts.get(entity) ?? 0) / most)
    let company = 0
    for (const [entity, seen] of appearances) {
      company += presence(entity) * halving(seen, 2)
      appearances.set(entity, seen + presence(entity))
    }
    for (const entity of counts.keys()) {
      credit(entity, 'recent', presence(entity) * (halving(age, 1) + 0.1 * halving(age, 10)))
      if (company > 0) credit(entity, 'companion', (0.5 * presence(entity) * company) / named.length)
    }
  })
  for (const entity of new Set(known.namedIn(previousEnding))) credit(entity, 'recent', 0.5)

  return [...scores]
    .map(([entity, { recent, companion }]) => ({ entity, total: recent + companion, recent: recent >= companion }))
    .sort((a, b) => b.total - a.total || (a.entity.name < b.entity.name ? -1 : 1))
    .map(({ entity, recent }) => ({ entity, reason: recent ? 'recent' : 'companion' }))
}

/** Every entity that has a claim to a card, strongest claim first, each once. */
export function rankCast(sources: CastSources): CastChoice[] {
  const { known, plan, dueEntityIds } = sources
  const named = [...new Set(known.namedIn(plan))]
  const because = (reason: CastChoice['reason'], entities: Entity[]) => entities.map((entity) => ({ entity, reason }))
  const claims = [
    ...because('named', named),
    ...because(
      'thread',
      known.where(({ id }) => dueEntityIds.has(id)),
    ),
    ...because('protagonist', known.where(isProtagonist)),
    ...likelyCast(sources, named),
  ]
  const seen = new Set<Entity>()
  return claims.filter(({ entity }) => !seen.has(entity) && seen.add(entity))
}
