import type { Tx } from '../../../store/store'
import { setRetracted, type Row } from '../../memory/stamps'
import type { Kind } from '../kind'
import { assertNameFree, mergeEntity } from './entities'
import { file } from './file'
import { indexNewNames } from './mentions'
import { proposedAliases, proposedEntities, proposedMerges } from './proposed'
import { rosterOf, type Entity, type Roster } from './roster'

// Names are `plain`, since they must stay unique and indexed: `names` in `search/entries.ts` finds and changes them.

async function restoreName(tx: Tx, { id, workId, name }: Row<'entities' | 'aliases'>): Promise<void> {
  assertNameFree(await rosterOf(tx, workId), name)
  await setRetracted(tx, workId, [id], false)
  const aliases = (await rosterOf(tx, workId)).byId.get(id)?.aliases ?? []
  await indexNewNames(tx, workId, [name, ...aliases.map((alias) => alias.name)])
}

function isMergedIntoItself(roster: Roster, entity: Entity): boolean {
  const reached = new Set([entity.id])
  for (const id of reached) {
    const next = roster.byId.get(id)?.merge?.intoId
    if (next === entity.id) return true
    if (next) reached.add(next)
  }
  return false
}

/** Finds the names that an undo has brought back in the text. False if another has taken one, or merges now go round. */
async function reclaimNames(tx: Tx, workId: string, entityId: string, namesOf: (entity: Entity) => string[]) {
  const roster = await rosterOf(tx, workId)
  const entity = roster.byId.get(entityId)
  if (!entity) return true
  const names = namesOf(entity)
  await indexNewNames(tx, workId, names)
  const taken = names.some((name) => roster.bearersOf(name).some((bearer) => bearer.entity !== entity))
  return !taken && !isMergedIntoItself(roster, entity)
}

export const entities: Kind<'entities'> = {
  columns: { type: 'type', name: 'plain', role: 'plain' },
  describe: ({ name }) => name,
  flagged: 'never',
  proposed: proposedEntities,
  file,
  orderMatters: null,
  outlivesChapter: null,
  restore: restoreName,
  afterUndo: async (tx, { workId, id }, returned) =>
    !returned || reclaimNames(tx, workId, id, (entity) => [entity, ...entity.aliases].map(({ name }) => name)),
}

export const aliases: Kind<'aliases'> = {
  columns: { entityId: { id: 'entities' }, name: 'plain' },
  describe: ({ entityId, name }, { lineOf }) => `${lineOf(entityId)} = ${name}`,
  flagged: 'never',
  proposed: proposedAliases,
  file: null,
  orderMatters: null,
  outlivesChapter: null,
  restore: restoreName,
  afterUndo: async (tx, { workId, entityId, name }, returned) =>
    !returned || reclaimNames(tx, workId, entityId, () => [name]),
}

/** From its chapter on, one entity is known to be another. */
export const merges: Kind<'merges'> = {
  columns: { entityId: { id: 'entities' }, intoId: { id: 'entities' } },
  describe: ({ entityId, intoId }, { lineOf }) => `${lineOf(entityId)} = ${lineOf(intoId)}`,
  flagged: 'never',
  proposed: proposedMerges,
  file: null,
  orderMatters: null,
  outlivesChapter: null,
  // Other merges may have been made since, so this one is checked and recorded as a new one.
  restore: (tx, { workId, entityId, intoId, ...stamp }) => mergeEntity(tx, workId, { entityId, intoId, stamp }),
  afterUndo: async (tx, { workId, entityId }, returned) => !returned || reclaimNames(tx, workId, entityId, () => []),
}
