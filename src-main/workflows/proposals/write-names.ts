import { roleNamed } from '@shared/bible/built-in-types'
import { found } from '@shared/errors'
import type { Tx } from '../../store/store'
import { mergeEntity, restamp, setRole } from '../../story/kinds/entities/entities'
import { indexNewNames } from '../../story/kinds/entities/mentions'
import { KnownRoster, rosterOf } from '../../story/kinds/entities/roster'
import { orderOf } from '../../story/manuscript/order'
import { ensureType } from '../../story/memory/schemas'
import { record, stampColumns, type NewMemory } from '../../story/memory/stamps'
import type { Stamped } from './write-memory'

/** The roster at any position, read once: in a transaction that has changed it, each read is a query. */
export async function rostersOf(tx: Tx, workId: string): Promise<(position: number) => KnownRoster> {
  const [roster, order] = [await rosterOf(tx, workId), await orderOf(tx, workId)]
  return (position) => new KnownRoster(roster, order, position)
}

/** The entities that a change cannot do without, each as a name and a type. */
function subjectsOf({ change }: Stamped): [string, string][] {
  if (change.kind === 'entity') return [[change.name, change.type]]
  if (change.kind === 'relation') return [change.from, change.to].map((name) => [name, 'character'])
  if (change.kind === 'merge') return [change.entity, change.name].map((name) => [name, change.entityType])
  return 'entityType' in change && change.entity ? [[change.entity, change.entityType]] : []
}

/** Makes sure that each entity which the changes speak of is known by then, from its earliest quote. */
async function introduce(tx: Tx, workId: string, changes: readonly Stamped[]): Promise<string[]> {
  const knownAt = await rostersOf(tx, workId)
  const wanted = new Map<string, NewMemory<'entities'>>()
  const byPlace = changes.toSorted((a, b) => a.position - b.position || (a.stamp.place ?? 0) - (b.stamp.place ?? 0))
  for (const each of byPlace) {
    for (const [name, type] of subjectsOf(each).filter(([name]) => !knownAt(each.position).called(name))) {
      const earlier = wanted.get(name)
      const typed = earlier && each.change.kind !== 'entity' ? earlier.type : type
      wanted.set(name, { name, type: typed, stamp: earlier?.stamp ?? each.stamp })
    }
  }
  const fresh: NewMemory<'entities'>[] = []
  for (const entity of wanted.values()) {
    const later = knownAt(0).roster.bearersOf(entity.name)[0]?.entity
    if (later?.name === entity.name) await restamp(tx, later.id, entity.stamp)
    else fresh.push({ ...entity, type: await ensureType(tx, workId, 'entity', entity.type) })
  }
  await record(tx, workId, 'entities', fresh)
  return fresh.map(({ name }) => name)
}

async function addAliases(tx: Tx, workId: string, changes: readonly Stamped[]): Promise<string[]> {
  const knownAt = await rostersOf(tx, workId)
  const fresh = new Map<string, NewMemory<'aliases'>>()
  for (const { change, stamp, position } of changes) {
    if (change.kind !== 'alias' || fresh.has(change.name)) continue
    const known = knownAt(position)
    if (known.called(change.name)) continue
    const entity = found(known.called(change.entity), 'entity')
    const later = entity.aliases.find(({ name }) => name === change.name)
    if (later) {
      await tx.db.updateTable('aliases').set(stampColumns(stamp)).where('id', '=', later.id).execute()
    } else fresh.set(change.name, { entityId: entity.id, name: change.name, stamp })
  }
  await record(tx, workId, 'aliases', [...fresh.values()])
  return [...fresh.keys()]
}

/** Writes the entities, roles, aliases and merges that the changes bring or need. */
export async function writeNames(tx: Tx, workId: string, changes: readonly Stamped[]): Promise<void> {
  const names = await introduce(tx, workId, changes)
  if (changes.some(({ change }) => change.kind === 'alias')) names.push(...(await addAliases(tx, workId, changes)))
  await indexNewNames(tx, workId, names)
  for (const { change, stamp, position } of changes) {
    if (change.kind === 'entity' && change.role) {
      const entity = found((await rostersOf(tx, workId))(position).called(change.name), 'entity')
      if (!entity.role) await setRole(tx, entity.id, roleNamed(change.role))
    }
    if (change.kind !== 'merge') continue
    const known = (await rostersOf(tx, workId))(position)
    const [mask, face] = [found(known.called(change.name), 'entity'), found(known.called(change.entity), 'entity')]
    if (mask !== face) await mergeEntity(tx, workId, { entityId: mask.id, intoId: face.id, stamp })
  }
}
